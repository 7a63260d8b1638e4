#pragma once

#include <sprawl/graph/pass.h>
#include <sprawl/render/geometry/traced_list.h>

namespace sprawl::render {

struct TracedSetBuffers {
    graph::Buffer<uint> count;
    graph::Buffer<TracedInstance> items;

    [[nodiscard]] TracedSet read(graph::Pass& pass) const { return {pass.read(count), pass.read(items)}; }
};

}  // namespace sprawl::render
