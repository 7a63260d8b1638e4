#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/roads.h>

namespace sprawl::format {

// Points are stored as steps from the one before. A link's start counts from the last link's end, and its end from its
// own start, so a run along one road is all zeros and ones.

Result<Roads> decode_roads(ByteSpan raw, memory::Pool& pool) {
    detail::Reader reader{raw};
    const auto stored_points = reader.columns<WorldPosition>(reader.record<std::uint32_t>());
    const auto stored_links = reader.columns<RoadLink>(reader.record<std::uint32_t>());
    SPRAWL_TRY(reader.finish());
    detail::Arrays arrays =
        SPRAWL_TRY(detail::Arrays::try_create(pool, stored_points.loaded_bytes() + stored_links.loaded_bytes()));

    const std::span<WorldPosition> points = stored_points.load(arrays);
    for (int3 previous{}; WorldPosition& point : points) {
        previous = point.fixed = detail::add_folded(previous, uint3(point.fixed));
    }
    const std::span<RoadLink> links = stored_links.load(arrays);
    for (std::uint32_t previous = 0; RoadLink& link : links) {
        link.from = previous + detail::unfold_sign(link.from);
        previous = link.to = link.from + detail::unfold_sign(link.to);
        if (!is_valid(link, points.size())) return detail::damaged("link ", &link - links.data(), " is impossible");
    }
    return Roads{points, links, arrays.storage()};
}

memory::SharedBytes encode_roads(const Roads& roads, memory::Pool& pool) {
    using detail::Arrays;
    Arrays scratch{pool,
                   Arrays::bytes_for<uint3>(roads.points.size()) + Arrays::bytes_for<RoadLink>(roads.links.size())};
    const std::span<uint3> steps = scratch.take<uint3>(roads.points.size());
    std::ranges::transform(roads.points, steps.begin(), [previous = int3{}](WorldPosition point) mutable {
        return detail::folded_difference(std::exchange(previous, point.fixed), point.fixed);
    });
    const std::span<RoadLink> links = scratch.take<RoadLink>(roads.links.size());
    std::ranges::transform(roads.links, links.begin(), [previous = 0u](RoadLink link) mutable {
        return RoadLink{detail::fold_sign(link.from - std::exchange(previous, link.to)),
                        detail::fold_sign(link.to - link.from), link.width, link.flags};
    });

    detail::Writer writer{pool};
    writer.record(std::uint32_t(steps.size()));
    writer.columns(steps);
    writer.record(std::uint32_t(links.size()));
    writer.columns(links);
    return writer.finish();
}

bool is_valid(const RoadLink& link, std::size_t point_count) {
    return link.from < point_count && link.to < point_count && link.width >= 0 && link.width <= kWorldLimitMetres;
}

}  // namespace sprawl::format
