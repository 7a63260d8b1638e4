#pragma once

#include <sprawl/math/vector.h>
#include <sprawl/render/debug_view.h>
#include <sprawl/scene/proxies.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

namespace sprawl::shader {
struct Program;
}

namespace sprawl::render {

class Extension;

/// A game's code in the renderer's shaders: see placeholders/fill.h.
struct Placeholders {
    std::span<const shader::Program* const> programs{};  ///< The array outlives the renderer.
    float reach = 0;  ///< The metres that a DisplacementSlot may move a vertex. Culling leaves this much room.
};

enum class Quality : std::uint8_t { low, medium, high };
inline constexpr const char* kQualityNames[] = {"low", "medium", "high"};
enum class Reflections : std::uint8_t { off, screen, traced };

constexpr uint kMaxPictureSide = 8192;
constexpr float kMinRenderScale = 0.1f;
constexpr float kMaxRenderScale = 2.0f;

struct Settings {
    uint2 size{1920u, 1080u};  ///< Of the finished picture. Each side is from 1 to kMaxPictureSide.
    float render_scale = 1;    ///< The scene is drawn at this share of `size`, then scaled to it.
    Quality quality = Quality::high;
    Reflections reflections = Reflections::screen;
    /// Whether shadows from the sun, ambient occlusion and global illumination are traced, where they are on. On a
    /// device that cannot trace rays this counts as false, and traced reflections as the screen's.
    bool ray_tracing = false;
    bool global_illumination = true;  ///< Without ray tracing, an estimate.
    bool shadows = true;
    bool ambient_occlusion = true;
    bool fog = true;
    bool taa = true;
    bool depth_of_field = true;
    bool bloom = true;
    bool occlusion_culling = true;
    bool async_compute = true;
    bool weaving = true;  ///< Whether the views of a frame take turns pass by pass: quicker, for more memory.
    DebugView debug_view = DebugView::none;
    bool aliasing = true;                      ///< Whether the graph's transient resources share memory.
    std::span<Extension* const> extensions{};  ///< The array outlives the renderer.
    Placeholders placeholders{};
    scene::Limits limits;  ///< At least the scene's.

    [[nodiscard]] bool needs_rays() const {
        return ray_tracing || reflections == Reflections::traced || debug_view == DebugView::traced_set;
    }
    /// In texels: see advert_atlas.h.
    [[nodiscard]] uint advert_length() const {
        return std::bit_floor(std::clamp(size.x / 3, 32u, quality == Quality::low ? 128u : 512u));
    }
    /// With every traced effect.
    [[nodiscard]] Settings with_rays() const {
        Settings traced = *this;
        traced.ray_tracing = true;
        traced.reflections = Reflections::traced;
        return traced;
    }
    [[nodiscard]] Settings without_rays() const {
        Settings plain = *this;
        plain.ray_tracing = false;
        if (reflections == Reflections::traced) plain.reflections = Reflections::screen;
        if (debug_view == DebugView::traced_set) plain.debug_view = DebugView::none;
        return plain;
    }
};

}  // namespace sprawl::render
