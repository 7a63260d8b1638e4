#include "reference_tracer.h"

namespace sprawl::test {
namespace {

using render::Layer;

constexpr uint2 kSize{160, 120};
constexpr format::Material kSign{.base_colour = {4, 0, 0, 1}, .flags = format::kMaterialUnlit};

/// A red sign over a metal floor at midnight. Lengths are in units of `scale` metres.
class Street {
public:
    explicit Street(float roughness, float scale = 1, Metres3 origin = {}, const format::Material& material = kSign)
        : scale_{scale}, origin_{origin}, alpha_{roughness * roughness} {
        stage.snapshot.environment.hour = 0;
        stage.add(floor_at(0, 100), {.metallic = 1, .roughness = roughness}, placed());
        sign_ = placed();
        sign_.geometry = stage.scene.add_geometry(stage.make_mesh({{sign_shape}}, material)).value();
        sign = stage.scene.add_instance(sign_).value();
        stand_at(0);
    }

    scene::Instance placed() const {
        return {.position = at(origin_.x, origin_.y, origin_.z), .scale = float3(scale_)};
    }
    void stand_at(float x) {
        eye_ = {x, 2, 0};
        stage.look({origin_.x + x * scale_, 2.0 * scale_, origin_.z}, {0, 0, -1});
    }
    void move_sign(float x) {
        sign_.position = at(x, 0, 0);
        stage.scene.move_instance(sign, sign_);
    }
    Picture after(int frames) {
        for (int frame = 1; frame < frames; ++frame) stage.draw(Layer::reflections);
        return stage.draw(Layer::reflections);
    }
    float sign_radiance() { return stage.draw(Layer::hdr).at(kSize.x / 2, 46); }

    /// The share of a pixel's lobe that the sign fills: GGX's normals on a grid, weighted by the full BRDF.
    float reference(uint x, uint y) const {
        constexpr int kSide = 24;
        const float3 sight = stage.ray(x, y), to_eye = -normalize(sight), point = eye_ + sight * (2 / -sight.y);
        const auto root = [&](float cosine) { return sqrt(lerp(cosine * cosine, 1.0f, alpha_ * alpha_)); };
        float hits = 0, total = 0;
        for (int index = 0; index < kSide * kSide; ++index) {
            const float share = (float(index) + 0.5f) / (kSide * kSide), turn = 2.399963f * float(index);
            const float slope = alpha_ * sqrt(share / (1 - share));
            const float3 facet = normalize(float3(slope * cos(turn), 1, slope * sin(turn))),
                         way = reflect(-to_eye, facet);
            if (way.y <= 0) continue;
            const float weight =
                way.y * dot(to_eye, facet) / facet.y / (way.y * root(to_eye.y) + to_eye.y * root(way.y));
            hits += std::isfinite(tracer_.trace(point, way, 0)) ? weight : 0;
            total += weight;
        }
        return hits / total;
    }

    struct Match {
        float energy;  ///< Over the reference's.
        float error;   ///< Root mean square, over the reference's.
    };
    Match compare(const Picture& picture, float radiance) const {
        float ours = 0, theirs = 0, errors = 0, squares = 0;
        for (uint y = 80; y < kSize.y; ++y) {
            for (uint x = 20 + y % 2; x < kSize.x - 20; x += 2) {
                const float expected = reference(x, y), found = picture.at(x, y) / radiance;
                ours += found;
                theirs += expected;
                errors += (found - expected) * (found - expected);
                squares += expected * expected;
            }
        }
        return {ours / theirs, sqrt(errors / squares)};
    }

    const Triangles sign_shape = rectangle({1, 2.5f, -12}, {3, 0, 0}, {0, 1.5f, 0});
    Stage stage{[] {
        render::Settings settings = plain_settings(kSize);
        settings.reflections = render::Reflections::screen;
        settings.quality = render::Quality::high;
        return settings;
    }()};
    scene::InstanceId sign{};

private:
    float scale_;
    Metres3 origin_;
    float alpha_;
    float3 eye_{};
    scene::Instance sign_;
    ReferenceTracer tracer_{sign_shape};
};

float sum_of(const Picture& picture) {
    float sum = 0;
    for (std::size_t index = 0; index < picture.values.size(); index += 3) sum += picture.values[index];
    return sum;
}

using Reflections = DeviceTest;

TEST_F(Reflections, AMirrorIsExactToAPixelNearAndFarAndFromBehindAPost) {
    for (const auto& [scale, origin] : {std::pair{0.1f, Metres3{}}, {1.0f, {12000, 0, -9000}}, {150.0f, {}}}) {
        Street street{0, scale, origin};
        // It lies on screen between the floor's pixels and the sign, so every ray must pass behind it.
        street.stage.add(rectangle({0, 1.75f, -2}, {3, 0, 0}, {0, 0.02f, 0}), {}, street.placed());
        const float sign = street.sign_radiance();
        const Picture light = street.stage.draw(Layer::hdr);
        int inside = 0;
        for (uint y = 80; y < kSize.y; ++y) {
            for (uint x = 0; x < kSize.x; ++x) {
                const float3 image = float3(0, 2, 0) + street.stage.ray(x, y) * 12;
                const float from_edge = min(3 - abs(image.x - 1), 1.5f - abs(image.y + 2.5f));
                if (abs(from_edge) < 12 * 2 * tan(radians(30.0f)) / kSize.y) continue;
                inside += from_edge > 0;
                ASSERT_NEAR(light.at(x, y) / sign, from_edge > 0 ? 1 : 0, 0.03f) << x << "," << y << " at " << scale;
            }
        }
        EXPECT_GT(inside, 1000);
    }
}

TEST_F(Reflections, ConvergeToEmbreesAnswerAtEveryTracedRoughnessAndHoldStill) {
    for (const float roughness : {0.1f, 0.2f, 0.3f, 0.4f}) {
        Street street{roughness};
        const float sign = street.sign_radiance();
        const Picture settled = street.after(31), next = street.after(1);
        const auto [energy, error] = street.compare(settled, sign);
        float change = 0;
        for (std::size_t index = 0; index < next.values.size(); index += 3)
            change += abs(next.values[index] - settled.values[index]);
        EXPECT_NEAR(energy, 1, 0.03f) << roughness;
        EXPECT_LT(error, 0.15f) << roughness;
        EXPECT_LT(change / sum_of(settled), 0.04f) << roughness;
    }
}

TEST_F(Reflections, DoNotDependOnTheExposure) {
    Street bright{0.3f}, dim{0.3f, 1, {}, {.base_colour = {0.04f, 0, 0, 1}, .flags = format::kMaterialUnlit}};
    EXPECT_NEAR(sum_of(bright.after(12)) / sum_of(dim.after(12)), 100, 1);
}

TEST_F(Reflections, OfWhatIsGoneFadeWithinFourFramesAndAtOnceAfterACut) {
    for (const float roughness : {0.15f, 0.4f}) {
        Street street{roughness};
        const float before = sum_of(street.after(30));
        street.stage.scene.remove_instance(street.sign);
        EXPECT_LT(sum_of(street.after(4)), 0.1f * before) << roughness;
        street.stage.snapshot.is_cut = true;
        EXPECT_LT(sum_of(street.after(1)), 1e-3f * before);
    }
}

TEST_F(Reflections, LeaveNoTrailWhenTheCameraOrTheSignMoves) {
    for (const bool sign_moves : {false, true}) {
        Street street{0.2f};
        const float sign = street.sign_radiance();
        for (int step = -20; step <= 0; ++step) {
            if (step > -20) street.after(1);
            sign_moves ? street.move_sign(float(step) * 0.15f) : street.stand_at(float(step) * 0.15f);
        }
        const auto [energy, error] = street.compare(street.after(1), sign);
        EXPECT_NEAR(energy, 1, 0.1f) << sign_moves;
        EXPECT_LT(error, sign_moves ? 0.32f : 0.15f) << sign_moves;
    }
}

}  // namespace
}  // namespace sprawl::test
