// Follows in the real scene the rays that the screen could not answer. Each starts again at its pixel: a march that has
// passed behind something knows of no later point that is free.
#pragma once

#include <sprawl/render/detail/reflections/trace_shader.h>
#include <sprawl/render/detail/tracing/rays.h>

namespace sprawl::render::ssr {

struct ContinueArgs {
    TracedWorld world;
    Mirrors mirrors;
    Ptr<const uint> unanswered;
    Ptr<TracedHit> hits;
};

inline bool stops_reflected_ray(const ContinueArgs& args) { return args.world.is_solid_at(proposed_hit()); }

SL_RAY_GENERATION(stops_reflected_ray) inline void continue_rays(const ContinueArgs& args) {
    const Bounce bounce = args.mirrors.bounce_at(QuadRay::unpack(args.unanswered[launch_id().x]));
    // The denoiser averages many rays, so each need stand for only a part of the lobe.
    args.hits[launch_id().x] = args.world.follow(lifted(bounce.position, bounce.normal), bounce.direction,
                                                 0.3f * bounce.roughness * bounce.roughness);
}

struct AnswerArgs {
    Mirrors mirrors;
    Ptr<const RayCount> count;
    Ptr<const uint> unanswered;
    Ptr<const TracedHit> hits;
};

/// The scene gives whatever share of a ray the screen was not sure of.
SL_COMPUTE(kRaysAGroup, 1, 1) inline void answer_rays(const AnswerArgs& args) {
    if (this_ray() >= args.count->launch.x) return;
    const Frame frame = args.mirrors.frame;
    const QuadRay ray = QuadRay::unpack(args.unanswered[this_ray()]);
    const LitHit lit = args.hits.at_byte<const LitHit>(0)[this_ray()];
    const Sample sample = args.mirrors.samples[index_in(frame->size, ray.pixel)];
    const float2 screen = unpack_unorm2x16(sample.old_colour);
    const float from_eye = frame->near_plane * exp2(sample.shape.octaves());
    const float parallax = abs(lit.metres) / (abs(lit.metres) + from_eye);
    args.mirrors.store(
        ray, {float4(unpack_colour(sample.ray_colour) + dimmed(frame, lit.radiance) * (1.0f - screen.x), 1.0f),
              lerp(parallax, screen.y, screen.x)});
}

}  // namespace sprawl::render::ssr
