#include <sprawl/game/hologram.h>
#include <sprawl/shader/program.h>

namespace sprawl::shader {
ProgramList programs_of_sprawl_game();
}

namespace sprawl::game {

render::Placeholders hologram_adverts() { return {.programs = shader::programs_of_sprawl_game()}; }

}  // namespace sprawl::game
