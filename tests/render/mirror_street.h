#pragma once

#include "reference_tracer.h"

namespace sprawl::test::mirror {

constexpr uint2 kSize{160, 120};
constexpr format::Material kSign{.base_colour = {4, 0, 0, 1}, .flags = format::kMaterialUnlit};

inline Triangles sign_ahead() { return rectangle({1, 2.5f, -12}, {3, 0, 0}, {0, 1.5f, 0}); }

inline render::Settings reflecting(render::Reflections reflections = render::Reflections::screen) {
    render::Settings settings = plain_settings(kSize);
    settings.reflections = reflections;
    settings.quality = render::Quality::high;
    return settings;
}

/// A red sign over a metal floor at midnight. Lengths are in units of `scale` metres.
class Street {
public:
    explicit Street(float roughness, float scale = 1, Metres3 origin = {}, const format::Material& material = kSign,
                    const Triangles& shape = sign_ahead(), const render::Settings& settings = reflecting())
        : sign_shape{shape}, stage{settings}, scale_{scale}, origin_{origin}, alpha_{roughness * roughness} {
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
        for (int frame = 1; frame < frames; ++frame) stage.draw(render::Layer::reflections);
        return stage.draw(render::Layer::reflections);
    }
    float sign_radiance() { return stage.draw(render::Layer::hdr).at(kSize.x / 2, 46); }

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

    const Triangles sign_shape;
    Stage stage;
    scene::InstanceId sign{};

private:
    float scale_;
    Metres3 origin_;
    float alpha_;
    float3 eye_{};
    scene::Instance sign_;
    ReferenceTracer tracer_{sign_shape};
};

inline float sum_of(const Picture& picture) {
    float sum = 0;
    for (std::size_t index = 0; index < picture.values.size(); index += 3) sum += picture.values[index];
    return sum;
}

}  // namespace sprawl::test::mirror
