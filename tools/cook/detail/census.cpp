#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/census.h>

namespace sprawl::cook::detail {

void Census::count_node(WorldPosition position, bool is_foliage) {
    constexpr int kSquareBits = 25;  // 256 m.
    constexpr int kSquaresAcross = 1 << (32 - kSquareBits);
    ++(is_foliage ? summary.foliage : summary.nodes);
    if (is_foliage) return;
    Square& square = squares_[(position.fixed.x >> kSquareBits) * kSquaresAcross + (position.fixed.z >> kSquareBits)];
    ++square.nodes;
    for (int axis = 0; axis < 3; ++axis) square.position_sum[std::size_t(axis)] += position.fixed[axis];
}

void Census::add(const Census& other) {
    summary.bounds.grow(other.summary.bounds);
    summary.nodes += other.summary.nodes;
    summary.foliage += other.summary.foliage;
    summary.triangles += other.summary.triangles;
    summary.buildings += other.summary.buildings;
    for (const auto& [place, added] : other.squares_) {
        Square& square = squares_[place];
        square.nodes += added.nodes;
        std::ranges::transform(square.position_sum, added.position_sum, square.position_sum.begin(), std::plus{});
    }
}

float3 Census::densest_spot() const {
    if (squares_.empty()) return summary.bounds.centre();
    const auto [nodes, sum] = std::ranges::max(squares_ | std::views::values, {}, &Square::nodes);
    return metres_of({int3(int(sum[0] / nodes), int(sum[1] / nodes), int(sum[2] / nodes))});
}

}  // namespace sprawl::cook::detail
