#pragma once

#include <sprawl/format/manifest.h>
#include <sprawl/math/world_position.h>

#include <map>
#include <tuple>

namespace sprawl::cook::detail {

/// Adds up the summary of a prefab, or of the whole world.
class Census {
public:
    format::WorldSummary summary{.densest_spot = {}};

    auto fields(this auto& self) { return std::tie(self.summary, self.squares_); }

    void count_node(WorldPosition position, bool is_foliage);
    void add(const Census& other);
    /// The mean place of the nodes in the square that has most.
    [[nodiscard]] float3 densest_spot() const;

private:
    struct Square {
        std::int64_t nodes = 0;
        std::array<std::int64_t, 3> position_sum{};
    };
    std::map<int, Square> squares_;
};

}  // namespace sprawl::cook::detail
