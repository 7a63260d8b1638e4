#include "slots_shader.h"
#include "stage.h"

#include <sprawl/shader/program.h>

namespace sprawl::test {
namespace {

using render::Layer;
using shader::program_of;
using Placeholders = DeviceTest;

render::Settings filled_with(std::span<const shader::Program* const> programs, float reach = 0) {
    render::Settings settings = plain_settings();
    settings.shadows = true;
    settings.placeholders = {programs, reach};
    return settings;
}

/// Of the pixels in which some channel differs.
float share_changed(const Picture& first, const Picture& second, float tolerance) {
    std::size_t count = 0;
    for (const auto [a, b] : std::views::zip(first.values, second.values)) count += abs(a - b) > tolerance ? 1 : 0;
    return float(count) / float(first.values.size());
}

TEST_F(Placeholders, APaintedAndDisplacedThingIsLitShadowedAndTrackedAsARealOneIs) {
    const std::array programs{&program_of<filled::paint_surfaces>(), &program_of<filled::resolve_materials>(),
                              &program_of<filled::blend_glass>(), &program_of<filled::draw_visible_clusters>(),
                              &program_of<filled::draw_shadow_clusters>()};
    Stage shaded{filled_with(programs, 8)}, real{filled_with({})};
    // Where it stands the crate is out of view, so culling must allow for the reach.
    const Triangles crate = box({-8, 1, -5}, float3(0.7f)),
                    pane = rectangle({-7, 3.4f, -4}, {0.6f, 0, 0}, {0, 0.4f, 0});
    format::Material grey{.base_colour = {0.5f, 0.5f, 0.5f, 1}, .roughness = kChosenRoughness}, red = grey;
    red.base_colour = {0.5f, 0, 0, 1};
    const auto as_glass = [](format::Material material) {
        material.flags = format::kMaterialBlended;
        return material;
    };
    shaded.add(crate, grey);
    shaded.add(pane, as_glass(grey));
    const std::array meshes{real.scene.add_geometry(real.make_mesh({{crate}}, red)).value(),
                            real.scene.add_geometry(real.make_mesh({{pane}}, as_glass(red))).value()};
    const std::array instances{real.scene.add_instance({meshes[0]}).value(),
                               real.scene.add_instance({meshes[1]}).value()};
    for (Stage* stage : {&shaded, &real}) {
        stage->add(floor_at(0, 30));
        stage->look({0, 3, 0}, {0, -0.3f, -1});
    }

    const auto draw_both = [&](double seconds, double metres, Layer layer) {
        shaded.snapshot.environment.seconds = real.snapshot.environment.seconds = seconds;
        for (std::size_t index = 0; index < meshes.size(); ++index)
            real.scene.move_instance(instances[index], {.geometry = meshes[index], .position = at(metres, 0, 0)});
        return std::pair{shaded.draw(layer), real.draw(layer)};
    };
    const Picture empty = draw_both(0, 0, Layer::hdr).second;
    const auto [light, real_light] = draw_both(7.5, 7.5, Layer::hdr);
    EXPECT_GT(share_changed(real_light, empty, 0.02f), 0.05f);
    EXPECT_LT(share_changed(light, real_light, 0.02f), 0.003f);

    const auto [motion, real_motion] = draw_both(7.75, 7.75, Layer::motion);
    EXPECT_GT(real_motion.middle(), 1);
    EXPECT_LT(share_changed(motion, real_motion, 0.02f), 0.003f);

    const auto [depth, real_depth] = draw_both(100, 8, Layer::depth);
    EXPECT_LT(share_changed(depth, real_depth, 0.01f), 0.003f) << "it goes no further than the reach";
}

TEST_F(Placeholders, APostEffectChangesTheLightAndABadPixelStaysDark) {
    const std::array programs{&program_of<filled::apply_post_effect>()};
    Stage stage{filled_with(programs)};
    stage.add(rectangle({0, 0, -2}, {9, 0, 0}, {0, 9, 0}),
              {.base_colour = {1, 0, 0, 1}, .flags = format::kMaterialUnlit});
    const Picture picture = stage.draw(Layer::color);
    EXPECT_LT(max_lane(picture.rgb(10, 24)), 0.05f);
    EXPECT_GT(picture.at(55, 24, 2), picture.at(55, 24, 0) + 0.4f);
}

TEST_F(Placeholders, AToneCurveTakesThePlaceOfTheEngines) {
    const std::array programs{&program_of<filled::draw_tone_table>()};
    EXPECT_LT(distance(Stage{filled_with(programs)}.draw(Layer::color).rgb(32, 24), float3(0, 1, 1)), 0.02f);
}

TEST_F(Placeholders, AReachThatIsNoDistanceIsRefused) {
    for (const float reach : {-1.0f, NAN, INFINITY})
        EXPECT_TRUE(
            render::Renderer::create(device(), filled_with({}, reach)).error().message.view().contains("reach"));
}

}  // namespace
}  // namespace sprawl::test
