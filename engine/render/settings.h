#pragma once

#include <sprawl/math/vector.h>
#include <sprawl/render/effects/debug_view.h>
#include <sprawl/scene/proxies.h>

#include <cstdint>
#include <span>

namespace sprawl::render {

class Extension;

enum class Quality : std::uint8_t { low, medium, high };
enum class Reflections : std::uint8_t { off, screen };

constexpr uint kMaxPictureSide = 8192;
constexpr float kMinRenderScale = 0.1f;
constexpr float kMaxRenderScale = 2.0f;

struct Settings {
    uint2 size{1920u, 1080u};  ///< Of the finished picture. Each side is from 1 to kMaxPictureSide.
    float render_scale = 1;    ///< The scene is drawn at this share of `size`, then scaled to it.
    Quality quality = Quality::high;
    Reflections reflections = Reflections::screen;
    bool shadows = true;
    bool ambient_occlusion = true;
    bool fog = true;
    bool taa = true;
    bool depth_of_field = true;
    bool bloom = true;
    bool occlusion_culling = true;
    bool async_compute = true;
    DebugView debug_view = DebugView::none;
    bool aliasing = true;                      ///< Whether the graph's transient resources share memory.
    std::span<Extension* const> extensions{};  ///< The array outlives the renderer.
    scene::Limits limits;                      ///< At least the scene's.
};

}  // namespace sprawl::render
