#pragma once

#include <sprawl/render/detail/reflections/records.h>

namespace sprawl::render {

/// What a shader reads of the finished reflections.
struct ReflectedLight {
    ssr::History history;
    uint2 size;
    uint stamp;

    /// The light that the screen sends into a pixel's lobe, and the share of the lobe that this answers. The whole is
    /// `xyz + (1 - w) * environment`, which the caller multiplies by the surface's reflectance.
    float4 at(uint2 pixel) const {
        const ssr::Memory memory = history.at(size, pixel, stamp);
        return memory.details.with(memory.colour).light;
    }
};

}  // namespace sprawl::render
