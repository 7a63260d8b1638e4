#include <sprawl/city/detail/geometry/faces.h>

namespace sprawl::city {
namespace {

constexpr std::uint32_t kNone = ~0u;

/// Each edge as two halves that run opposite ways, numbered 2n and 2n + 1, each with its face on its left.
class HalfEdges {
public:
    explicit HalfEdges(std::span<const Edge> edges) : edges_(edges), next_(2 * edges.size()), corner_(next_.size()) {
        std::vector<std::uint32_t> order(next_.size());
        std::iota(order.begin(), order.end(), 0u);
        std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) { return comes_before(a, b); });
        for (const auto fan : order | std::views::chunk_by([&](auto a, auto b) { return start(a) == start(b); })) {
            for (std::uint32_t clockwise = fan.back(); const std::uint32_t half : fan) {
                corner_[half] = fan.front();
                next_[half ^ 1] = std::exchange(clockwise, half);
            }
        }
    }

    /// Anticlockwise rings are the outsides of faces, and clockwise ones their holes.
    [[nodiscard]] std::vector<Ring> rings() {
        std::vector<Ring> found;
        std::vector<std::uint32_t> walk, step_at_corner(next_.size(), kNone);
        // A walk that comes back to a corner has gone round a ring, or out along a loose edge and back.
        const auto close_from = [&](std::uint32_t step) {
            Ring ring;
            for (const std::uint32_t half : std::span(walk).subspan(step)) {
                ring.push_back(start(half));
                step_at_corner[corner_[half]] = kNone;
            }
            walk.resize(step);
            if (ring.size() >= 3) found.push_back(std::move(ring));
        };
        for (std::uint32_t first = 0; first < next_.size(); ++first) {
            for (std::uint32_t half = first; next_[half] != kNone; half = std::exchange(next_[half], kNone)) {
                if (step_at_corner[corner_[half]] != kNone) close_from(step_at_corner[corner_[half]]);
                step_at_corner[corner_[half]] = std::uint32_t(walk.size());
                walk.push_back(half);
            }
            close_from(0);
        }
        return found;
    }

private:
    [[nodiscard]] Point start(std::uint32_t half) const {
        return half % 2 == 0 ? edges_[half / 2].from : edges_[half / 2].to;
    }

    /// By where they start, and then anticlockwise from east.
    [[nodiscard]] bool comes_before(std::uint32_t a, std::uint32_t b) const {
        const Point from = start(a), other = start(b);
        if (from != other) return std::pair(from.x, from.z) < std::pair(other.x, other.z);
        const Point first = start(a ^ 1) - from, second = start(b ^ 1) - from;
        const auto is_southward = [](Point way) { return way.z > 0 || (way.z == 0 && way.x < 0); };
        return is_southward(first) != is_southward(second) ? is_southward(second) : leftward(first, second) > 0;
    }

    std::span<const Edge> edges_;
    std::vector<std::uint32_t> next_;
    std::vector<std::uint32_t> corner_;  ///< The same for halves that start together.
};

}  // namespace

std::vector<Polygon> enclosed_faces(std::span<const Edge> edges) {
    std::vector<Polygon> faces;
    std::vector<std::pair<double, Bounds>> extents;
    std::vector<Ring> holes;
    for (Ring& ring : HalfEdges(edges).rings()) {
        const double size = signed_area(ring);
        if (size < 0)
            holes.push_back(std::move(ring));
        else if (size > 0) {
            extents.emplace_back(size, bounds_of(ring));
            faces.push_back({std::move(ring)});
        }
    }
    for (Ring& hole : holes) {
        // It belongs to the smallest face that holds a point just to its left. The outermost have none.
        constexpr double kHair = 1e-7;
        const Point beside = between(hole[0], hole[1]) - right_of(direction(hole[0], hole[1])) * kHair;
        std::size_t owner = faces.size();
        for (std::size_t face = 0; face < faces.size(); ++face) {
            const bool is_smaller = owner == faces.size() || extents[face].first < extents[owner].first;
            if (is_smaller && contains(extents[face].second, beside) && contains(faces[face].outer, beside))
                owner = face;
        }
        if (owner < faces.size()) faces[owner].holes.push_back(std::move(hole));
    }
    return faces;
}

}  // namespace sprawl::city
