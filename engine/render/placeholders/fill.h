// Puts a game's code into the renderer's shaders. In a header that sprawl_add_shaders() translates:
//
//     struct Rust : render::SurfaceSlot { static void paint(const render::SurfaceInput&, render::Surface&); };
//     struct Flat : render::ToneSlot { static float3 map(const render::ToneInput&); };
//     SPRAWL_FILL_SLOTS(Rust, Flat)
//
// Then give that target's programs to Settings::placeholders. Only the shaders that have those slots are built again.
#pragma once

#include <sprawl/render/detail/geometry/raster_shader.h>
#include <sprawl/render/detail/materials/glass_shader.h>
#include <sprawl/render/detail/materials/paint_shader.h>
#include <sprawl/render/detail/materials/resolve_shader.h>
#include <sprawl/render/detail/post/effect_shader.h>
#include <sprawl/render/detail/post/tone_shader.h>
#include <sprawl/render/detail/tracing/hits_shader.h>

namespace sprawl::render {

template <class Slot, class... Fillers>
struct FillerOf {
    using Type = Slot;
};

template <class Slot, class First, class... Rest>
struct FillerOf<Slot, First, Rest...> : FillerOf<Slot, Rest...> {};

template <class Slot, class First, class... Rest>
    requires(__is_base_of(Slot, First))
struct FillerOf<Slot, First, Rest...> {
    static_assert(!(__is_base_of(Slot, Rest) || ...), "a slot is filled twice; call one filler from the other");
    using Type = First;
};

template <auto Given, auto Default>
inline constexpr bool kIsOwn = __is_same(decltype(Given), decltype(Default));
template <auto Default>
inline constexpr bool kIsOwn<Default, Default> = false;

template <class... Fillers>
struct FilledSlots {
    using Paint = typename FillerOf<SurfaceSlot, Fillers...>::Type;
    using Displace = typename FillerOf<DisplacementSlot, Fillers...>::Type;
    using Post = typename FillerOf<PostSlot, Fillers...>::Type;
    using Tone = typename FillerOf<ToneSlot, Fillers...>::Type;
    static constexpr bool kPaints = kFills<Paint, SurfaceSlot>;
    static constexpr bool kDisplaces = kFills<Displace, DisplacementSlot>;
    static constexpr bool kPosts = kFills<Post, PostSlot>;
    static constexpr bool kTones = kFills<Tone, ToneSlot>;

    static_assert(((__is_same(Fillers, Paint) || __is_same(Fillers, Displace) || __is_same(Fillers, Post) ||
                    __is_same(Fillers, Tone)) &&
                   ...),
                  "each filler must derive from a slot of slots.h");
    static_assert(!kPaints || kIsOwn<&Paint::paint, &SurfaceSlot::paint>,
                  "a SurfaceSlot needs 'static void paint(const SurfaceInput&, Surface&)'");
    static_assert(!kDisplaces || kIsOwn<&Displace::offset, &DisplacementSlot::offset>,
                  "a DisplacementSlot needs 'static float3 offset(const DisplacementInput&)'");
    static_assert(!kPosts || kIsOwn<&Post::apply, &PostSlot::apply>,
                  "a PostSlot needs 'static float3 apply(const PostInput&)'");
    static_assert(!kTones || kIsOwn<&Tone::map, &ToneSlot::map>,
                  "a ToneSlot needs 'static float3 map(const ToneInput&)'");
};

}  // namespace sprawl::render

#define SPRAWL_FILL_ENTRY(entry, Args, condition, ...)                                                      \
    SL_REPLACES(::sprawl::render::entry, condition) inline void entry(const ::sprawl::render::Args& args) { \
        ::sprawl::render::__VA_ARGS__(args);                                                                \
    }

// clang-format off
#define SPRAWL_FILL_SLOTS(...)                                                                                         \
    namespace filled {                                                                                                 \
    using Slots = ::sprawl::render::FilledSlots<__VA_ARGS__>;                                                          \
    SPRAWL_FILL_ENTRY(paint_surfaces, PaintArgs, Slots::kPaints, paint_with<Slots::Paint, Slots::Displace>)            \
    SPRAWL_FILL_ENTRY(resolve_materials, ResolveArgs, Slots::kDisplaces, resolve_with<Slots::Displace>)                \
    SPRAWL_FILL_ENTRY(blend_glass, GlassArgs, (Slots::kPaints && Slots::Paint::kCoversGlass) || Slots::kDisplaces,     \
                      blend_glass_with<Slots::Paint, Slots::Displace>)                                                 \
    SPRAWL_FILL_ENTRY(light_hits, LightHitsArgs, Slots::kPaints, light_hits_with<Slots::Paint>)                        \
    SPRAWL_FILL_ENTRY(draw_visible_clusters, RasterArgs<::sprawl::render::VisibilityTarget>, Slots::kDisplaces,        \
                      draw_clusters<Slots::Displace>)                                                                  \
    SPRAWL_FILL_ENTRY(draw_shadow_clusters, RasterArgs<::sprawl::render::DepthTarget>, Slots::kDisplaces,              \
                      draw_clusters<Slots::Displace>)                                                                  \
    SPRAWL_FILL_ENTRY(apply_post_effect, PostEffectArgs, Slots::kPosts, post_effect_with<Slots::Post>)                 \
    SPRAWL_FILL_ENTRY(draw_tone_table, ToneTableArgs, Slots::kTones, draw_tone_table_with<Slots::Tone>)                \
    }
// clang-format on
