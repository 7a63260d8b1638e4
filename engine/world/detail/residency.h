#pragma once

#include <sprawl/world/detail/library.h>
#include <sprawl/world/streamer.h>

namespace sprawl::world::detail {

/// Takes each selected sector from the file to the scene, and out again:
/// on its way, waiting for library meshes, active, and once it is no longer selected, leaving.
class Residency {
public:
    Residency(World& world, scene::Scene& scene);

    /// `deadline_of` gives a sector's place in the queue.
    template <class DeadlineOf>
    void follow(std::span<const BitWord> selected, DeadlineOf deadline_of) {
        for_each_bit_except(selected_, selected, [&](std::uint32_t sector) { return deselect(sector), true; });
        for_each_bit_except(selected, selected_,
                            [&](std::uint32_t sector) { return select(sector, deadline_of(sector)), true; });
    }

    /// Hands finished loads to the scene, and activates the sectors that now have all their meshes.
    void receive(Budget& budget);
    /// Detaches first, then attaches, in order of id.
    AttachResult update_scene(Budget& budget);
    /// Returns whether it started any.
    bool start_loads();

    /// For sectors whose nodes' ranges have changed.
    void mark_changed(std::uint32_t sector) { set_bit(changed_, sector); }
    /// Whether something was left out for lack of room since the last call.
    [[nodiscard]] bool take_refusal() { return library_.take_refusal(); }

    [[nodiscard]] std::span<const BitWord> active() const { return active_; }
    /// How far the observer must have travelled for a sector's nodes to need testing again. It is 0 on activation.
    [[nodiscard]] std::span<double> test_again_at() { return test_again_at_; }
    [[nodiscard]] ResidentSector* resident(std::uint32_t sector) const { return residents_[sector].get(); }
    [[nodiscard]] Transfers& transfers() { return transfers_; }
    [[nodiscard]] const NodeCounts& attached() const { return attached_; }
    [[nodiscard]] const StreamingCounts& counts() const { return counts_; }

private:
    void select(std::uint32_t sector, double deadline);
    void deselect(std::uint32_t sector);
    void receive_sector(std::uint32_t sector, Payload& payload);
    void unload(std::uint32_t sector);
    void report_once(format::PartName name, const Error& error);

    World& world_;
    scene::Scene& scene_;
    Transfers transfers_;
    Library library_;

    Vector<Unique<ResidentSector>> residents_{memory::pools::streaming};
    Vector<double> test_again_at_{memory::pools::streaming};
    Vector<BitWord> selected_;
    Vector<BitWord> awaiting_meshes_ = selected_;
    Vector<BitWord> active_ = selected_;
    Vector<BitWord> changed_ = selected_;
    Vector<BitWord> reported_parts_;

    std::uint32_t leaving_ = 0;
    std::size_t resident_bytes_ = 0;
    NodeCounts attached_;
    StreamingCounts counts_;
};

}  // namespace sprawl::world::detail
