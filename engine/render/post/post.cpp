#include <sprawl/render/post/bloom_shader.h>
#include <sprawl/render/post/exposure_shader.h>
#include <sprawl/render/post/post.h>
#include <sprawl/render/post/taa_shader.h>
#include <sprawl/render/post/tone_shader.h>

namespace sprawl::render {
namespace {

using Halves = StaticVector<graph::Image<float3>, 12>;

Halves add_halves(const FrameContext& frame, graph::Image<float3> radiance) {
    constexpr uint kSmallestSide = 12;
    Halves levels;
    graph::Image<float3> source = radiance;
    do {
        const auto half = frame.graph.image<float3>("bloom", kLightFormat, (source.size + 1u) / 2u);
        graph::Pass pass = frame.graph.pass("bloom");
        pass.dispatch_over<halve_bloom>(half.size, {pass.read(source), pass.write(half), half.size});
        levels.push_back(source = half);
    } while (min_lane(source.size) >= 2 * kSmallestSide);
    return levels;
}

graph::Buffer<float> add_adaptation(const FrameContext& frame, graph::Image<float3> small_picture) {
    const auto gain = frame.graph.kept_buffer<float>("gain", 1);
    graph::Pass pass = frame.graph.pass("tone_mapping");
    pass.dispatch_over<adapt_exposure>(uint2(kMeterSide), {pass.read(frame.constants), pass.read(small_picture),
                                                           pass.modify(gain.resource), gain.is_valid});
    return gain.resource;
}

graph::Image<float3> add_bloom(const FrameContext& frame, const Halves& levels) {
    for (std::size_t index = levels.size() - 1; index-- > 0;) {
        graph::Pass pass = frame.graph.pass("bloom");
        pass.dispatch_over<spread_bloom>(
            levels[index].size, {pass.read(levels[index + 1]), pass.modify(levels[index]), levels[index].size});
    }
    return levels.front();
}

}  // namespace

graph::Image<float3> add_taa(const FrameContext& frame, const GBufferImages& gbuffer, graph::Image<float3> radiance) {
    const auto history = frame.graph.history<float3>("taa", kLightFormat, frame.size());
    graph::Pass pass = frame.graph.pass("taa");
    pass.dispatch_over<blend_history>(frame.size(), {.frame = pass.read(frame.constants),
                                                     .radiance = pass.read(radiance),
                                                     .depth = pass.read(gbuffer.depth),
                                                     .motion = pass.read(gbuffer.motion),
                                                     .history = pass.read(history.previous.resource),
                                                     .has_history = history.previous.is_valid,
                                                     .resolved = pass.write(history.current)});
    return history.current;
}

graph::Image<float3> add_picture(const FrameContext& frame, graph::Image<float3> radiance) {
    const bool has_bloom = frame.settings.bloom;
    const Halves halves = add_halves(frame, radiance);
    const auto gain = add_adaptation(frame, halves.back());
    const auto bloom = add_bloom(frame, halves);
    // Lamps glow more in wet air, and to eyes that have adapted to the dark.
    const DaylightData& daylight = frame.data.daylight;
    const float bloom_share = 0.04f + daylight.night * (0.05f + 0.06f * daylight.atmosphere.overcast);

    const auto picture =
        frame.graph.kept_image<float3>("picture", VK_FORMAT_R8G8B8A8_UNORM, frame.settings.size).resource;
    graph::Pass pass = frame.graph.pass("tone_mapping");
    pass.dispatch_over<finish_picture>(picture.size, {.gain = pass.read(gain),
                                                      .radiance = pass.read(radiance),
                                                      .bloom = has_bloom ? pass.read(bloom) : Texture2D<float3>{},
                                                      .picture = pass.write(picture),
                                                      .bloom_share = has_bloom ? bloom_share : 0.0f,
                                                      .radiance_size = radiance.size,
                                                      .picture_size = picture.size});
    return picture;
}

}  // namespace sprawl::render
