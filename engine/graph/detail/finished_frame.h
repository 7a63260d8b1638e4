#pragma once

#include <sprawl/graph/detail/blueprint.h>
#include <sprawl/graph/layout.h>

namespace sprawl::graph::detail {

struct FinishedFrame {
    const Nodes& nodes;
    std::span<const std::uint8_t> order;
    const Blueprint& blueprint;
    const Plan& plan;
    std::span<const ResourceNeeds> needs;
    std::span<const float> marks;  ///< Empty if the frame has no times.
};

[[nodiscard]] Layout layout_of(const FinishedFrame& frame);

}  // namespace sprawl::graph::detail
