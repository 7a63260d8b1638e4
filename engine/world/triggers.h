#pragma once

#include <sprawl/world/streamer.h>

namespace sprawl::world {

struct TriggerEvent {
    NodeView trigger;
    bool is_entry = false;  ///< The first observer has come in; otherwise the last has left.
};

/// The system behind nodes of the type "trigger". Entering one with the property `start_quest` or `end_quest` does
/// that. Threads: one job at a time, and not during the streamer's update. Ownership: the streamer outlives it.
class Triggers final : public NodeType {
public:
    explicit Triggers(Streamer& streamer);
    Triggers(const Triggers&) = delete;
    ~Triggers() override;

    /// Tests the observers' positions against the attached triggers' boxes.
    void update(std::span<const Observer> observers);
    /// From the last update.
    [[nodiscard]] std::span<const TriggerEvent> events() const { return events_; }

private:
    class Instance;

    [[nodiscard]] Unique<NodeInstance> create(NodeView node) override;
    void run_actions(const format::Properties& properties);

    Streamer& streamer_;
    Vector<Instance*> attached_{memory::pools::gameplay};
    Vector<TriggerEvent> events_{memory::pools::gameplay};
    Vector<TriggerEvent> left_by_detaching_{memory::pools::gameplay};
};

}  // namespace sprawl::world
