// Where cars can drive. The rules in archive.h apply.
#pragma once

#include <sprawl/format/archive.h>
#include <sprawl/math/world_position.h>

namespace sprawl::format {

constexpr std::uint32_t kRoadOneWay = 1;

/// A straight piece between two points.
struct RoadLink {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    float width = 0;  ///< Of the carriageway, in metres.
    std::uint32_t flags = 0;
};

/// Points lie on the road's surface, and roads that meet share one. A world without roads has none.
struct Roads {
    std::span<const WorldPosition> points;
    std::span<const RoadLink> links;
    memory::SharedBytes storage;
};

[[nodiscard]] Result<Roads> decode_roads(ByteSpan raw, memory::Pool& pool);
[[nodiscard]] memory::SharedBytes encode_roads(const Roads& roads, memory::Pool& pool);

[[nodiscard]] bool is_valid(const RoadLink& link, std::size_t point_count);

}  // namespace sprawl::format
