#pragma once

#include <sprawl/entity/entities.h>
#include <sprawl/world/streamer.h>

namespace sprawl::entity::detail {

/// The system behind nodes of the type "entity": each has its entity for as long as it is in range. The first fault of
/// each template gets a warning. Threads: as the streamer.
class Nodes final : public world::NodeType {
public:
    Nodes(Entities& entities, world::Streamer& streamer);
    Nodes(const Nodes&) = delete;
    ~Nodes() override;

    /// Despawns them all. The streamer's next update spawns them again.
    void restart();
    /// After the tokens of an attachment have become ready.
    void report_faults();

private:
    class Instance;
    struct Awaited {
        SpawnToken token;
        std::uint64_t template_hash;
    };

    [[nodiscard]] Unique<world::NodeInstance> create(world::NodeView node) override;
    [[nodiscard]] std::uint32_t work() const override { return 64; }

    Entities& entities_;
    world::Streamer& streamer_;
    List<Awaited> awaited_{memory::pools::gameplay};
    List<std::uint64_t> reported_{memory::pools::gameplay};
};

}  // namespace sprawl::entity::detail
