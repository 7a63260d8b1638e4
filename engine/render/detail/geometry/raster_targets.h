// What the rasteriser draws into. Greater depths win, by atomics whose order cannot change the result.
#pragma once

#include <sprawl/render/detail/geometry/blended_buffer.h>
#include <sprawl/render/detail/geometry/dither.h>

namespace sprawl::render {

struct Fragment {
    int2 pixel;
    uint index;  ///< Of the pixel in its target.
    float depth;
    uint payload;
};

/// The camera's: depth above a cluster's number and a triangle's index.
struct VisibilityTarget {
    Ptr<uint64> pixels;
    Ptr<uint> overdraw;  ///< May be null.
    Texture2D<float> opaque_depth;
    uint layer_pixels;  ///< 0 for what is opaque. Else the nearest kBlendedLayers in front of that are kept.

    View view(FramePtr frame, uint) const { return frame->camera.view; }
    bool has_wind() const { return true; }
    Dither dither(uint tag) const { return {tag >> kDitherShift}; }
    uint payload(uint tag, uint triangle) const { return ((tag % (1u << kDitherShift)) << kTriangleBits) | triangle; }

    uint64 pack(const Fragment& fragment) const {
        return (uint64(asuint(fragment.depth)) << 32) | uint64(fragment.payload);
    }
    /// May miss some. It only saves alpha tests, and would make the overdraw depend on the order of threads.
    bool hides(const Fragment& fragment) const {
        return layer_pixels == 0u && overdraw.is_null() && pixels[fragment.index] >= pack(fragment);
    }
    void write(const Fragment& fragment) const {
        uint64 packed = pack(fragment);
        if (layer_pixels == 0u) {
            atomic_max(pixels[fragment.index], packed);
            if (!overdraw.is_null()) atomic_add(overdraw[fragment.index], 1u);
        } else if (fragment.depth > opaque_depth.load(fragment.pixel)) {
            // Each layer hands the loser on to the next.
            for (uint layer = 0; layer < kBlendedLayers && packed != uint64(0u); ++layer) {
                const uint64 held = atomic_max(pixels[fragment.index + layer * layer_pixels], packed);
                packed = held < packed ? held : packed;
            }
        }
    }
};

/// Shadow maps: depth alone. A cluster's tag is the index of its view.
struct DepthTarget {
    Ptr<uint> depths;
    Ptr<const View> views;
    uint is_windy;

    View view(FramePtr, uint tag) const { return views[tag]; }
    bool has_wind() const { return is_windy != 0u; }
    Dither dither(uint) const { return {0u}; }
    uint payload(uint, uint) const { return 0u; }
    bool hides(const Fragment& fragment) const { return depths[fragment.index] >= asuint(fragment.depth); }
    void write(const Fragment& fragment) const { atomic_max(depths[fragment.index], asuint(fragment.depth)); }
};

}  // namespace sprawl::render
