#pragma once

#include <sprawl/render/detail/effects/stages.h>
#include <sprawl/render/detail/geometry/stages.h>
#include <sprawl/render/detail/gi/stages.h>
#include <sprawl/render/detail/lighting/stages.h>
#include <sprawl/render/detail/materials/stages.h>
#include <sprawl/render/detail/shadows/stages.h>
#include <sprawl/render/detail/tracing/stages.h>
#include <sprawl/render/screen_reflections.h>

namespace sprawl::render {

/// What the stages of a view have made so far. Those of a stage that all views share are the same in each.
struct FrameResources {
    GeometryResources geometry;
    ShadowMaps shadows;
    SurfaceResources surfaces;
    LightResources light;
    TracingResources tracing;
    ProbeResources probes;
    ScreenReflections reflections;
    EffectResources effects;
    graph::Image<float3> radiance;  ///< Pre-exposed light, at the view's size.
    graph::Image<float3> picture;   ///< Finished, at the settings' size.
};

}  // namespace sprawl::render
