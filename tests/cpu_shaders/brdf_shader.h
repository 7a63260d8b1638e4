#pragma once

#include <sprawl/render/detail/common/brdf.h>

namespace sprawl::test {

struct BrdfCase {
    render::Surface surface;
    float3 to_eye;
    float3 to_light;
};

struct BrdfArgs {
    Ptr<const BrdfCase> cases;
    Ptr<float3> highlights;
};

/// With a lobe that loses no light, so that what is left is the model of glTF.
SL_COMPUTE(64, 1, 1) inline void evaluate_brdf(const BrdfArgs& args) {
    const BrdfCase own = args.cases[thread_id().x];
    args.highlights[thread_id().x] =
        render::highlight(render::make_reflector(own.surface, own.to_eye, {1.0f, 0.0f}), own.to_light, 0.0f);
}

}  // namespace sprawl::test
