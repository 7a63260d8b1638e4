#include <sprawl/physics/character.h>
#include <sprawl/physics/detail/core.h>

namespace sprawl::physics {

Result<ProxyId> create_character(Simulation& simulation, const CharacterDesc& character) {
    if (!detail::Walker::is_possible(character)) {
        return fail(ErrorCode::bad_input, "a character's size, mass, step, slope or jump is impossible");
    }
    // Its controller does the pushing and the giving way. The body is for queries and contacts, and stops nothing.
    const BodyDesc desc{.shape = Shape::capsule(character.radius, character.height, {0, character.height / 2, 0}),
                        .pose = character.pose,
                        .motion = Motion::kinematic,
                        .layer = Layer::character,
                        .tag = character.tag,
                        .mass = character.mass,
                        .yields_above = 0};
    detail::Core& core = simulation.core();
    detail::NewBody body{
        .desc = desc,
        .walker = make_unique_in<detail::Walker>(memory::pools::physics, character, desc.shape, core.jolt)};
    return core.proxies.create({&body, 1});
}

void set_walk(const Writer& writer, ProxyId character, float3 metres_a_second) {
    if (!detail::is_usable(metres_a_second)) return;
    writer.simulation.core().proxies.write(writer, character, {{detail::StateKind::walk, metres_a_second}});
}

void jump(const Writer& writer, ProxyId character) {
    writer.simulation.core().proxies.write(writer, character, {{detail::StateKind::jumps, true}});
}

bool is_on_ground(const Simulation& simulation, ProxyId character) {
    return simulation.core().proxies.read(character, [](const detail::Slot& slot, const detail::StateBlock*) {
        return slot.walker && slot.walker->shown_on_ground;
    });
}

}  // namespace sprawl::physics
