#include <sprawl/game/hologram.h>

#include <programs_of_sprawl_game.h>

namespace sprawl::game {

render::Placeholders hologram_adverts() { return {.programs = shader::programs_of_sprawl_game()}; }

}  // namespace sprawl::game
