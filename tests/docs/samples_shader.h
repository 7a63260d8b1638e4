// The manual's shaders that no example has. They are translated, and never run.
#pragma once

#include <sprawl/render/placeholders/fill.h>
#include <sprawl/shader/all.h>

struct Rust : sprawl::render::SurfaceSlot {
    static void paint(const sprawl::render::SurfaceInput& input, sprawl::render::Surface& surface) {
        if (input.point.height < 2.0f) surface.albedo *= sprawl::float3(0.6f, 0.3f, 0.1f);
    }
};
SPRAWL_FILL_SLOTS(Rust)

namespace sprawl {

struct Lamp {
    float3 colour;
    bool is_on;
};
struct Lighting {
    float exposure;
    Lamp lamps[4];
};

SL_COMPUTE(8, 8, 1)
inline void light(ConstantBuffer<Lighting> lighting, Buffer<float4> points, RWTexture2D<float3> target) {
    if (lighting->lamps[2].is_on) target.store(int2(thread_id().xy), lighting->lamps[2].colour * points[0].w);
}

struct ShadowArgs {
    RayScene scene;
    Ptr<const float> alpha;
    Ptr<const float3> points;
    Ptr<float> lit;
    float3 to_sun;
};

inline bool is_solid(const ShadowArgs& args) { return args.alpha[proposed_hit().instance] > 0.5f; }

SL_RAY_GENERATION(is_solid) inline void find_shadows(const ShadowArgs& args) {
    const RayHit hit = trace_any(args.scene, {args.points[launch_id().x], args.to_sun, 1000.0f});
    args.lit[launch_id().x] = hit.distance < 0.0f ? 1.0f : 0.0f;
}

struct OpennessArgs {
    Texture2D<float> depth;
    RWTexture2D<float> openness;
};

SL_COMPUTE(8, 8, 1) inline void find_openness(const OpennessArgs&) {}

}  // namespace sprawl
