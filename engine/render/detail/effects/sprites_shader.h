// Sprites are lit once each, and then blended over the radiance.
#pragma once

#include <sprawl/render/detail/effects/sprite_shapes.h>
#include <sprawl/render/detail/lighting/lighting.h>
#include <sprawl/render/detail/shadows/rain_cover.h>

namespace sprawl::render {

static_assert(scene::kMaxSprites <= kMaxPaintedItems);

struct SpriteBatch {
    float3 origin;  ///< From the eye.
    uint count;
    uint2 size;
};

struct ProjectSpritesArgs {
    Lighting lighting;
    RainCover cover;
    Ptr<const scene::Sprite> sprites;
    Ptr<ScreenSprite> projected;
    Ptr<uint> tiles;
    Ptr<const SpriteBatch> batch;
};

inline float3 sprite_radiance(const Lighting& lighting, const scene::Sprite& sprite, float3 position) {
    const float3 colour = unpack_unorm4x8(sprite.colour).xyz;
    const Fog fog = fog_up_to(lighting, position);
    if (sprite.shape == scene::SpriteShape::spark) return colour * fog.transmittance;
    if (sprite.shape == scene::SpriteShape::puff) return fog.over(colour * light_in_air(lighting, position, 0.3f));
    // A drop is a lens. At night, among the buildings, it also glints with the signs and windows, which are not lights.
    const float in_city = saturate(1.0f - (position.y + lighting.frame->camera.pattern_origin.y) / 200.0f);
    const float glint = 1.0f + 1.4f * in_city * lighting.frame->daylight.night;
    return fog.over(colour * light_in_air(lighting, position, 0.5f) * glint);
}

/// Gives the tiles that it may touch.
inline uint project_sprite(const ProjectSpritesArgs& args, const SpriteBatch& batch, uint index) {
    using scene::SpriteShape;
    const FramePtr frame = args.lighting.frame;
    const scene::Sprite sprite = args.sprites[index];
    float3 position = sprite.position + batch.origin;
    if (sprite.shape == SpriteShape::rain || sprite.shape == SpriteShape::splash) {
        const float top = args.cover.top_at(float2(position.x, position.z));
        if (sprite.shape == SpriteShape::rain ? position.y - 0.5f * sprite.streak.y < top : top == kNoCover)
            return kNoTiles;
        if (sprite.shape == SpriteShape::splash) position.y = top + 0.01f;
    }

    const float4 clip = frame->camera.to_steady_clip * float4(position, 1.0f);
    const bool is_streak = sprite.shape != SpriteShape::puff && sprite.shape != SpriteShape::splash;
    // What would fill the picture fades out first.
    const float nearness = is_streak ? 1.0f : saturate(0.6f * clip.w / sprite.radius - 1.0f);
    if (!(sprite.opacity * nearness > 0.0f)) return kNoTiles;
    const Stroke stroke = is_streak ? project_stroke(frame, position - sprite.streak, position, batch.size)
                                    : stroke_between(frame, clip, clip, batch.size);
    if (stroke.from_depth == 0.0f) return kNoTiles;
    const float texel = frame->camera.view.texel * float(frame->camera.view.size.y) / float(batch.size.y);
    const float radius = sprite.radius / (texel * to_metres_deep(frame, min(stroke.from_depth, stroke.to_depth)));
    ScreenSprite screen{.stroke = stroke,
                        .radius = radius,
                        .shape = sprite.shape,
                        .radiance = float3(0.0f),
                        .opacity = sprite.opacity * nearness,
                        .age = sprite.age,
                        .seed = sprite.seed,
                        .softness = sprite.shape == SpriteShape::puff ? sprite.radius : 0.02f,
                        .squash = max(abs(position.y) / length(position), 0.05f)};
    if (sprite.shape == SpriteShape::puff && radius < 2.0f) {
        screen.radius = 2.0f;
        screen.opacity *= 0.25f * radius * radius;
    }
    // Sparks and splashes lie on surfaces, which must not hide them.
    if (sprite.shape == SpriteShape::splash || sprite.shape == SpriteShape::spark) {
        const float nearer = 1.02f + min(2.0f * sprite.radius / abs(clip.w), 0.1f);
        screen.stroke.from_depth *= nearer;
        screen.stroke.to_depth *= nearer;
    }
    const uint tiles = stroke.tiles(screen.reach(), batch.size);
    if (tiles == kNoTiles) return kNoTiles;
    screen.radiance = sprite_radiance(args.lighting, sprite, position - 0.5f * sprite.streak);
    args.projected[index] = screen;
    return tiles;
}

SL_COMPUTE(64, 1, 1) inline void project_sprites(const ProjectSpritesArgs& args) {
    const SpriteBatch batch = *args.batch;
    if (thread_id().x >= batch.count) return;
    const uint tiles = project_sprite(args, batch, thread_id().x);
    args.tiles[thread_id().x] = tiles;
}

struct SpritePainter {
    FramePtr frame;
    Ptr<const ScreenSprite> sprites;
    Ptr<const uint> tiles;
    Texture2D<float> depth;
    RWTexture2D<float3> radiance;
    uint2 size;
    uint count;

    bool touches(uint item, uint2 tile) const {
        if (!has_tile(tiles[item], tile)) return false;
        const ScreenSprite sprite = sprites[item];
        return sprite.stroke.touches(tile, sprite.reach());
    }

    void paint(int2 pixel, ItemWalk walk) const {
        const float2 centre = float2(pixel) + 0.5f;
        const float surface_metres = to_metres_deep(frame, max(depth_under(frame, depth, pixel, size), 1e-12f));
        float3 added = float3(0.0f);
        float kept = 1.0f;
        while (walk.advance()) {
            const ScreenSprite sprite = sprites[walk.item];
            const float share = sprite.stroke.share_at(centre);
            const float2 pixels_off = centre - sprite.stroke.from - sprite.stroke.way * share;
            if (dot(pixels_off, pixels_off) >= sprite.reach() * sprite.reach()) continue;
            const float clearance = surface_metres - to_metres_deep(frame, sprite.stroke.depth_at(share));
            if (clearance <= 0.0f) continue;
            const float alpha = sprite.opacity * saturate(clearance / sprite.softness) *
                                sprite_coverage(sprites + walk.item, share, pixels_off);
            const float hidden = sprite.shape == scene::SpriteShape::spark ? 0.0f : saturate(alpha);
            added = added * (1.0f - hidden) + sprite.radiance * (hidden > 0.0f ? hidden : alpha);
            kept *= 1.0f - hidden;
        }
        if (kept < 1.0f || max_lane(added) > 0.0f)
            radiance.store(pixel, radiance.load(pixel) * kept + min(added, kBrightestRadiance));
    }
};

SL_COMPUTE(kPaintGroupSide, kPaintGroupSide, 1) inline void paint_sprites(const SpritePainter& args) {
    paint_tile(args);
}

}  // namespace sprawl::render
