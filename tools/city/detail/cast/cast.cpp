#include <sprawl/city/detail/cast/cast.h>
#include <sprawl/city/detail/cast/person.h>

namespace sprawl::city {
namespace {

constexpr std::size_t kOutfits = 32;

prefab::Body make_body(const Outfit& outfit) {
    const bool is_broad = outfit.build == Build::broad;
    prefab::Body body{.rig = std::uint32_t(outfit.build),
                      .tints = outfit.tints,
                      .least_scale = is_broad ? 0.96f : 0.9f,
                      .most_scale = is_broad ? 1.06f : 0.99f,
                      .has_umbrella = outfit.umbrella.has_value()};
    for (int level = 0; level < int(format::kBodyLevels); ++level) {
        Tailor tailor(level);
        add_trunk(tailor, outfit);
        add_head(tailor, outfit);
        for (const int side : {0, 1}) {
            add_arm(tailor, outfit, side);
            add_leg(tailor, outfit, side);
        }
        add_held_things(tailor, outfit);
        body.levels.push_back(tailor.take());
        body.levels.back().position_step = 1.0f / float(tailor.by_level(4096, 1024, 256));
    }
    return body;
}

prefab::Mesh make_door() {
    Shape door;
    door.add_box({0, 0, -0.022f}, {1, 1, 0.022f}, {material::car_trim, {0.03f, 0.05f, 0.06f}});
    door.add_box({0.14f, 0.52f, -0.025f}, {0.86f, 0.92f, 0.025f}, {material::car_gloss, {0.02f, 0.035f, 0.05f}});
    door.add_box({0.02f, 0.01f, -0.025f}, {0.98f, 0.11f, 0.025f}, {material::chrome, grey(0.5f)});
    door.add_box({0.88f, 0.4f, -0.07f}, {0.91f, 0.56f, 0.07f}, {material::chrome, grey(0.7f)});
    return {.levels = {{door.take()}}};
}

}  // namespace

prefab::Cast make_cast(const Style& style) {
    prefab::Cast cast{.cars = make_moving_cars(style), .door = make_door()};
    for (const Build build : kBuilds) {
        prefab::Rig& rig = cast.rigs.emplace_back(make_skeleton(build));
        rig.clips = make_gaits(build);
        rig.clips.append_range(make_moves(build));
    }
    for (std::size_t index = 0; index < kOutfits; ++index)
        cast.bodies.push_back(make_body(choose_outfit(index, style)));
    return cast;
}

}  // namespace sprawl::city
