// The printed signs of one city: a single image, and a library mesh for each picture in it.
#pragma once

#include <sprawl/city/detail/props/props.h>
#include <sprawl/prefab/world_source.h>

namespace sprawl::city {

enum class SignShape : std::uint8_t { tall_poster, wide_poster, blade, long_fascia, short_fascia, plaque, count };

/// Its width over its height.
double aspect_of(SignShape shape);

struct PrintedSign {
    Prop prop;  ///< A metre cube from Z = 0 outwards, with the picture on its front and its back.
    Rgb glow;   ///< The colour of its light, with 1 in the brightest channel.
};

/// Threads: read-only once made.
class Signage {
public:
    /// Adds the meshes to `shelf`. Another seed gives other names and designs.
    Signage(const Style& style, std::uint64_t seed, PropShelf& shelf);

    /// Neighbours along a street get different ones.
    [[nodiscard]] const PrintedSign& at(SignShape shape, Point place, int row = 0) const;
    [[nodiscard]] prefab::Image take_image() { return std::move(image_); }

private:
    prefab::Image image_;
    std::array<std::vector<PrintedSign>, std::size_t(SignShape::count)> signs_;
};

}  // namespace sprawl::city
