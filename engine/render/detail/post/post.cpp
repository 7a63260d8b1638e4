#include <sprawl/render/detail/common/is_replaced.h>
#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/post/bloom_shader.h>
#include <sprawl/render/detail/post/effect_shader.h>
#include <sprawl/render/detail/post/exposure_shader.h>
#include <sprawl/render/detail/post/lens_shader.h>
#include <sprawl/render/detail/post/taa_shader.h>
#include <sprawl/render/detail/post/tone_shader.h>

#include <array>
#include <utility>

namespace sprawl::render {
namespace {

/// Where in its pixel this frame's sample lies, from the pixel's centre.
float2 jitter_in(const CameraData& camera) {
    const float4 clip = camera.to_steady_clip * float4(camera.first_ray, 0.0f);
    return (float2(clip.x, clip.y) / clip.w + 1.0f) * 0.5f * float2(camera.view.size) - 0.5f;
}

graph::Image<float3> add_shrunk(const FrameContext& frame, graph::Image<float3> source, uint factor) {
    const auto target = frame.graph.image<float3>("shrunk light", kLightFormat, (source.size + (factor - 1)) / factor);
    graph::Pass pass = frame.graph.pass("bloom");
    pass.dispatch_over<shrink_light>(target.size, {pass.read(source), pass.write(target), target.size});
    return target;
}

graph::Buffer<Exposure> add_adaptation(const FrameContext& frame, graph::Image<float3> small_picture) {
    const auto gain = frame.graph.kept_buffer<Exposure>("gain", 1);
    graph::Pass pass = frame.graph.pass("exposure");
    pass.dispatch_over<adapt_exposure>(kMeterThreads, {pass.read(frame.constants), pass.read(small_picture),
                                                       pass.modify(gain.resource), gain.is_valid});
    return gain.resource;
}

graph::Image<float> add_local_exposure(const FrameContext& frame, graph::Buffer<Exposure> exposure,
                                       graph::Image<float3> small_picture) {
    const auto grid =
        frame.graph.image<float>("local exposure", VK_FORMAT_R16_SFLOAT, kLocalCells * uint2(kLocalLevels, 1u));
    graph::Pass pass = frame.graph.pass("exposure");
    pass.dispatch_over<find_local_exposure>(
        grid.size, {pass.read(frame.constants), pass.read(exposure), pass.read(small_picture), pass.write(grid)});
    return grid;
}

graph::Image<float3> add_bloom(const FrameContext& frame, graph::Image<float3> fine, graph::Image<float3> middle) {
    const auto coarse = add_shrunk(frame, middle, 4);
    const auto bloom = frame.graph.image<float3>("bloom", kLightFormat, fine.size);
    graph::Pass pass = frame.graph.pass("bloom");
    pass.dispatch_over<gather_bloom>(
        bloom.size, {pass.read(fine), pass.read(middle), pass.read(coarse), pass.write(bloom), bloom.size});
    return bloom;
}

graph::Image<float3> add_post_effect(const FrameContext& frame, const FrameResources& resources) {
    if (!is_replaced<apply_post_effect>(frame.settings)) return resources.radiance;
    const auto result = frame.graph.image<float3>("affected radiance", kLightFormat, resources.radiance.size);
    graph::Pass pass = frame.graph.pass("post_effect");
    pass.dispatch_over<apply_post_effect>(
        result.size, {pass.read(frame.constants), pass.read(resources.radiance),
                      pass.read(resources.surfaces.gbuffer.depth), pass.write(result), result.size});
    return result;
}

}  // namespace

void add_antialiasing(const FrameContext& frame, FrameResources& resources) {
    if (!frame.settings.taa) return;
    const uint2 size = frame.settings.render_scale < 1 ? frame.settings.size : frame.size();
    const auto history = frame.graph.history<float3>("taa", kLightFormat, size);
    const auto past = frame.graph.history<float2>("taa past", VK_FORMAT_R16G16_SFLOAT, size);
    const auto resolved = frame.graph.image<float3>("smooth radiance", kLightFormat, size);
    graph::Pass pass = frame.graph.pass("taa");
    pass.dispatch_over<blend_history>(size, {.frame = pass.read(frame.constants),
                                             .radiance = pass.read(resources.radiance),
                                             .depth = pass.read(resources.surfaces.gbuffer.depth),
                                             .motion = pass.read(resources.surfaces.gbuffer.motion),
                                             .history = pass.read(history.previous.resource),
                                             .past = pass.read(past.previous.resource),
                                             .has_history = history.previous.is_valid,
                                             .next_history = pass.write(history.current),
                                             .next_past = pass.write(past.current),
                                             .resolved = pass.write(resolved),
                                             .size = size,
                                             .jitter = jitter_in(frame.data.camera)});
    resources.radiance = resolved;
}

void add_depth_of_field(const FrameContext& frame, FrameResources& resources) {
    if (!frame.settings.depth_of_field) return;
    constexpr std::array<uint, 3> kTapsByQuality{64, 192, 512};
    const scene::Lens& lens = frame.camera.lens;
    const float focal = focal_length(frame.camera);
    const float aperture = lens.f_number > 0 ? focal / lens.f_number : 0.0f;
    const uint2 size = resources.radiance.size;
    const auto focus = frame.graph.history<float>("focus", VK_FORMAT_R32_SFLOAT, uint2(1u));
    const auto blurred = frame.graph.image<float3>("focused radiance", kLightFormat, size);
    graph::Pass pass = frame.graph.pass("depth_of_field");
    pass.dispatch_over<blur_by_depth>(
        size, {.frame = pass.read(frame.constants),
               .pyramid = pass.read(resources.geometry.visibility.pyramid),
               .depth = pass.read(resources.surfaces.gbuffer.depth),
               .sharp = pass.read(resources.radiance),
               .blurred = pass.write(blurred),
               .previous_focus = pass.read(focus.previous.resource),
               .focus = pass.write(focus.current),
               .has_previous_focus = focus.previous.is_valid,
               .size = size,
               .fixed_focus = lens.focus_distance > 0 ? 1 / lens.focus_distance : -1.0f,
               .focal_length = focal,
               .blur_a_dioptre = aperture / 2 * float(size.y) / (2 * tan(frame.camera.vertical_fov / 2)),
               .widest_blur = float((1u << kBlurCellShift) - 1),
               .most_taps = kTapsByQuality[std::to_underlying(frame.settings.quality)]});
    resources.radiance = blurred;
}

void add_tone_table(const FrameContext& frame, FrameResources& resources) {
    const auto table = frame.graph.image<float3>("tone table", kLightFormat, uint2(kToneSide * kToneSide, kToneSide));
    graph::Pass pass = frame.graph.pass("tone_table");
    pass.dispatch_over<draw_tone_table>(table.size, {pass.read(frame.constants), pass.write(table)});
    resources.light.tone_table = table;
}

void add_tone_mapping(const FrameContext& frame, FrameResources& resources) {
    const graph::Image<float3> radiance = add_post_effect(frame, resources);
    // About 270 rows, so that the glow is the same share of a small picture as of a large one.
    const auto fine = add_shrunk(frame, radiance, clamp(radiance.size.y / 270, 2u, 4u));
    const auto middle = add_shrunk(frame, fine, 4);
    const auto exposure = add_adaptation(frame, middle);
    const auto local_exposure = add_local_exposure(frame, exposure, middle);
    const bool has_bloom = frame.settings.bloom;
    const auto bloom = has_bloom ? add_bloom(frame, fine, middle) : fine;
    // Lamps glow more in wet air, and to eyes that have adapted to the dark.
    const DaylightData& daylight = frame.data.daylight;
    const float bloom_share = 0.04f + daylight.night * (0.05f + 0.06f * daylight.atmosphere.overcast);

    resources.picture =
        frame.graph.kept_image<float3>("picture", VK_FORMAT_R8G8B8A8_UNORM, frame.settings.size).resource;
    graph::Pass pass = frame.graph.pass("tone_mapping");
    pass.dispatch_over<finish_picture>(frame.settings.size, {.exposure = pass.read(exposure),
                                                             .local_exposure = pass.read(local_exposure),
                                                             .radiance = pass.read(radiance),
                                                             .bloom = pass.read(bloom),
                                                             .table = pass.read(resources.light.tone_table),
                                                             .picture = pass.write(resources.picture),
                                                             .bloom_share = has_bloom ? bloom_share : 0.0f,
                                                             .radiance_size = radiance.size,
                                                             .picture_size = frame.settings.size});
}

}  // namespace sprawl::render
