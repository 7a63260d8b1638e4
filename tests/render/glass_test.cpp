#include "stage.h"

namespace sprawl::test {
namespace {

using render::Layer;
using Glass = DeviceTest;

Triangles pane_at(float z) { return rectangle({0, 0, z}, {1, 0, 0}, {0, 1, 0}); }

format::Material unlit(float3 colour) { return {.base_colour = float4(colour, 1), .flags = format::kMaterialUnlit}; }

/// The light at the middle of the picture, over that of a white backdrop alone.
class Backdrop {
public:
    Backdrop() { white_ = seen_against(float3(1.0f)); }

    float3 seen_against(float3 colour) {
        const scene::InstanceId wall = stage.add(pane_at(-5), unlit(colour));
        const float3 light = stage.draw(Layer::hdr).rgb(32, 24);
        stage.scene.remove_instance(wall);
        return light / white_;
    }

    Stage stage;

private:
    float3 white_{1.0f};
};

TEST_F(Glass, BlendsFromBackToFrontWhateverTheOrderOfAdding) {
    for (const float first_z : {-2.0f, -3.0f}) {
        Backdrop view;
        for (const float z : {first_z, -5 - first_z}) {
            view.stage.add(pane_at(z), {.base_colour = z == -2 ? float4(1, 0, 0, 0.25f) : float4(0, 1, 0, 0.5f),
                                        .flags = format::kMaterialUnlit | format::kMaterialBlended});
        }
        EXPECT_LT(distance(view.seen_against({0, 0, 1}), float3(0.25f, 0.375f, 0.375f)), 0.015f);
    }
}

TEST_F(Glass, ANodesAlphaThinsItAndWhatIsOpaqueHidesIt) {
    Backdrop view;
    const format::Material red{.base_colour = float4(1, 0, 0, 1),
                               .flags = format::kMaterialUnlit | format::kMaterialBlended};
    view.stage.add(pane_at(-2), red, {.tint = 0x33ffffff});
    view.stage.add(pane_at(-6), red);
    EXPECT_LT(distance(view.seen_against({0, 1, 0}), float3(0.2f, 0.8f, 0)), 0.015f);
}

/// Fresnel's equations for unpolarised light that enters glass.
float reflectance_at(float angle) {
    constexpr float kIndex = 1.5f;
    const float outside = cos(angle), inside = cos(asin(sin(angle) / kIndex));
    const float2 amplitudes{(outside - kIndex * inside) / (outside + kIndex * inside),
                            (inside - kIndex * outside) / (inside + kIndex * outside)};
    return dot(amplitudes, amplitudes) / 2;
}

TEST_F(Glass, PassesInItsColourWhatItDoesNotMirror) {
    const float3 tint{0.9f, 0.6f, 0.3f};
    for (const float angle : {0.0f, radians(50.0f), radians(80.0f)}) {
        Backdrop view;
        view.stage.add(
            rectangle({0, 0, -2}, {cos(angle), 0, sin(angle)}, {0, 1, 0}),
            {.base_colour = float4(tint, 1), .roughness = 0.05f, .transmission = 1, .flags = format::kMaterialBlended});
        const float3 mirrored = view.seen_against(float3(0.0f));
        EXPECT_GT(min_lane(mirrored), 0);
        EXPECT_LT(distance(view.seen_against(float3(1.0f)) - mirrored, tint * (1 - reflectance_at(angle))), 0.04f)
            << angle;
    }
}

}  // namespace
}  // namespace sprawl::test
