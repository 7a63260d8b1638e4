#pragma once

#include <sprawl/render/effects/stages.h>
#include <sprawl/render/geometry/stages.h>
#include <sprawl/render/gi/stages.h>
#include <sprawl/render/lighting/stages.h>
#include <sprawl/render/materials/stages.h>
#include <sprawl/render/reflections/screen_reflections.h>
#include <sprawl/render/tracing/stages.h>

namespace sprawl::render {

/// What the stages of a view have made so far. Those of a stage that all views share are the same in each.
struct FrameResources {
    GeometryResources geometry;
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
