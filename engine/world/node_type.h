// How a system receives the data nodes of its type.
#pragma once

#include <sprawl/format/nodes.h>
#include <sprawl/format/properties.h>
#include <sprawl/jobs/counter.h>
#include <sprawl/memory/containers.h>

namespace sprawl::world {

/// A data node of a loaded sector. A copy stays valid for as long as it lives.
struct NodeView {
    std::uint32_t id = 0;  ///< Unique in the world, and the same in every run.
    format::DataNode node;
    format::Properties properties;
    memory::SharedBytes storage;
};

/// One node for as long as it is in range. It is never updated: attach() hands it to a system, which does that.
/// Threads: the streamer's job makes every call, in order of id within an update.
class NodeInstance {
public:
    virtual ~NodeInstance() = default;

    /// Starts loads or jobs. The node is attached once the counter is done.
    [[nodiscard]] virtual jobs::Counter initialise() { return {}; }
    /// Called in place of attach() if the node leaves range first. A background job destroys the instance once the
    /// counter is done.
    virtual void cancel() {}

    virtual void attach() = 0;
    /// The instance is destroyed straight afterwards.
    virtual void detach() = 0;
};

/// Threads: the streamer's job makes every call.
class NodeType {
public:
    virtual ~NodeType() = default;

    /// Called when a node comes into range. With null, the node counts as attached and nothing more is done.
    [[nodiscard]] virtual Unique<NodeInstance> create(NodeView node) = 0;
    /// How much of Budget::work one attach() or detach() uses up. Placing a mesh takes 1, which is about 30 ns.
    [[nodiscard]] virtual std::uint32_t work() const { return 8; }
};

}  // namespace sprawl::world
