#include <sprawl/ui/detail/glyph_image.h>

namespace sprawl::ui::detail {

void draw_glyph_image(Vector<uint>& image, const Mesh& mesh, const Affine& map) {
    constexpr float kLongestReach = 512;  // A damaged font could ask for any size.
    Box bounds;
    bounds.grow(map.origin);
    for (const Edge& edge : mesh) bounds.grow(clamp(map.apply(edge.from), -kLongestReach, kLongestReach));
    const float2 corner = floor(bounds.low);
    const uint2 size{ceil(bounds.high) - corner};

    Vector<float> winding(std::size_t{size.x} * size.y, 0.0f, image.get_allocator());
    for (const Edge& unplaced : mesh) {
        const Edge edge{map.apply(unplaced.from) - corner, map.apply(unplaced.to) - corner};
        const uint2 first{clamp(min(edge.from, edge.to), float2(0.0f), float2(size))};
        for (uint row = first.y; row < size.y && float(row) < max(edge.from.y, edge.to.y); ++row) {
            for (uint column = first.x; column < size.x; ++column)
                winding[row * size.x + column] += area_beside(edge, float2(uint2(column, row)));
        }
    }

    image.assign({uint(int(corner.x)), uint(int(corner.y)), size.x | size.y << 16});
    for (std::size_t pixel = 0; pixel < winding.size(); ++pixel) {
        if (pixel % 4 == 0) image.push_back(0);
        image.back() |= uint(min(abs(winding[pixel]), 1.0f) * 255 + 0.5f) << pixel % 4 * 8;
    }
}

}  // namespace sprawl::ui::detail
