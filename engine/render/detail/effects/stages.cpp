#include <sprawl/render/detail/effects/decals_shader.h>
#include <sprawl/render/detail/effects/sprites_shader.h>
#include <sprawl/render/detail/effects/uploads.h>
#include <sprawl/render/detail/frame_resources.h>

namespace sprawl::render {
namespace {

float3 origin_of_effects(const FrameContext& frame) { return offset_between(frame.camera.eye, frame.effects.origin); }

}  // namespace

void add_effect_uploads(const FrameContext& frame, FrameResources& resources) {
    const scene::SeenEffects& effects = frame.effects;
    resources.effects = {
        add_copy(frame.graph, "particles", first_of(effects.sprites, scene::kMaxSprites), scene::kMaxSprites),
        add_copy(frame.graph, "decals", first_of(effects.decals, scene::kMaxDecals), scene::kMaxDecals)};
}

void add_decals(const FrameContext& frame, FrameResources& resources) {
    const auto count = uint(first_of(frame.effects.decals, scene::kMaxDecals).size());
    graph::Pass pass = frame.graph.pass("decals");
    pass.dispatch_over<paint_decals>(count > 0 ? paint_threads(frame.size()) : uint2{},
                                     {.frame = pass.read(frame.constants),
                                      .decals = pass.read(resources.effects.decals),
                                      .gbuffer = modify_gbuffer(pass, resources.surfaces.gbuffer),
                                      .origin = origin_of_effects(frame),
                                      .size = frame.size(),
                                      .count = count});
}

void add_particles(const FrameContext& frame, FrameResources& resources) {
    const auto count = uint(first_of(frame.effects.sprites, scene::kMaxSprites).size());
    const uint2 size = resources.radiance.size;
    const auto projected = frame.graph.buffer<ScreenSprite>("projected sprites", scene::kMaxSprites);
    const auto tiles = frame.graph.buffer<uint>("sprites' tiles", scene::kMaxSprites);

    const SpriteBatch batch{origin_of_effects(frame), count, size};
    graph::Pass project = frame.graph.pass("particles");
    project.dispatch_over<project_sprites>(count, {.lighting = read_lighting(project, frame, resources),
                                                   .cover = resources.shadows.read_cover(project),
                                                   .sprites = project.read(resources.effects.sprites),
                                                   .projected = project.write(projected),
                                                   .tiles = project.write(tiles),
                                                   .batch = project.upload(std::span{&batch, 1})});
    graph::Pass paint = frame.graph.pass("particles");
    paint.dispatch_over<paint_sprites>(count > 0 ? paint_threads(size) : uint2{},
                                       {.frame = paint.read(frame.constants),
                                        .sprites = paint.read(projected),
                                        .tiles = paint.read(tiles),
                                        .depth = paint.read(resources.surfaces.gbuffer.depth),
                                        .radiance = paint.modify(resources.radiance),
                                        .size = size,
                                        .count = count});
}

}  // namespace sprawl::render
