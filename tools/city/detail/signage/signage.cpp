#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/printing/designs.h>
#include <sprawl/city/detail/signage/signage.h>

namespace sprawl::city {
namespace {

constexpr uint kSide = 2048;

/// Sizes are powers of two, so that no mip mixes two pictures until they are a texel across.
struct Shelf {
    uint2 size;
    uint rows;
};
constexpr Shelf kShelves[] = {{{256, 512}, 1}, {{512, 256}, 1}, {{64, 256}, 1},
                              {{512, 64}, 8},  {{256, 64}, 6},  {{128, 128}, 1}};

Shape sign_box(uint2 corner, uint2 size, std::uint32_t face) {
    const float2 low = (float2(corner) + 1.0f) / float(kSide), span = (float2(size) - 2.0f) / float(kSide);
    Shape shape;
    for (int side = 0; const auto& corners : box_faces({-0.5f, 0, 0}, {0.5f, 1, 1})) {
        const float rightwards = side == 5 ? 1 : -1;
        if (side++ < 4) {
            shape.add_flat(corners, {material::matte, grey(0.025f)});
        } else {
            shape.add_flat(corners, face,
                           [&](float3 at) { return low + span * float2(0.5f + rightwards * at.x, 1 - at.y); });
        }
    }
    return shape;
}

Rgb glow_of(const Canvas& canvas) {
    const Rgb mean = canvas.mean();
    const Rgb vivid{mean.red * mean.red, mean.green * mean.green, mean.blue * mean.blue};
    return vivid * (1 / std::max({vivid.red, vivid.green, vivid.blue, 1e-9f}));
}

}  // namespace

double aspect_of(SignShape shape) {
    const uint2 size = kShelves[std::size_t(shape)].size;
    return double(size.x) / size.y;
}

Signage::Signage(const Style& style, std::uint64_t seed, PropShelf& shelf)
    : image_{.width = kSide, .height = kSide, .rgba = std::vector<std::uint8_t>(4uz * kSide * kSide)} {
    Random random(seed);
    std::size_t posters = 0, others = random.bits() % 1000;
    uint top = 0;
    for (std::size_t shape = 0; shape < signs_.size(); ++shape) {
        const auto& [size, rows] = kShelves[shape];
        const bool is_poster = SignShape(shape) <= SignShape::wide_poster;
        for (uint row = 0; row < rows; ++row, top += size.y) {
            for (uint left = 0; left < kSide; left += size.x) {
                const Design design =
                    (is_poster ? design_poster : design_sign)(size, style, (is_poster ? posters : others)++, random);
                design.canvas.copy_to(image_, {left, top});
                const std::uint32_t face = design.is_tubes                        ? material::printed_tubes
                                           : is_poster && style.signs.screens > 0 ? material::lit_poster
                                                                                  : material::printed_sign;
                signs_[shape].push_back({shelf.append(sign_box({left, top}, size, face)), glow_of(design.canvas)});
            }
        }
    }
}

const PrintedSign& Signage::at(SignShape shape, Point place, int row) const {
    constexpr double kShopWidth = 3.5;
    const auto step = [](double metres) { return std::size_t((metres + kWorldLimitMetres + 64) / kShopWidth); };
    const std::vector<PrintedSign>& signs = signs_[std::size_t(shape)];
    return signs[(step(place.x) * 5 + step(place.z) * 13 + std::size_t(row) * 7) % signs.size()];
}

}  // namespace sprawl::city
