#pragma once

#include <sprawl/world/detail/attacher.h>

namespace sprawl::world::detail {

/// Takes each selected sector from the file to the scene, and out again:
/// on its way, waiting for library meshes, active, and once it is no longer selected, leaving.
class Residency {
public:
    Residency(World& world, scene::Scene& scene, const DistanceScales& scales);

    /// `deadline_of` gives a sector's place in the queue.
    template <class DeadlineOf>
    void follow(const BitSet& selected, DeadlineOf deadline_of) {
        selected_.for_each_except(selected, [&](std::uint32_t sector) { deselect(sector); });
        selected.for_each_except(selected_, [&](std::uint32_t sector) { select(sector, deadline_of(sector)); });
    }

    /// Hands finished loads to the scene, and activates the sectors that now have all their meshes.
    void receive(Budget& budget);
    /// Detaches first, then attaches.
    AttachResult update_scene(Budget& budget);
    /// Returns whether it started any.
    bool start_loads();

    /// Whether something was left out for lack of room since the last call.
    [[nodiscard]] bool take_refusal() { return library_.take_refusal(); }
    /// Whether all of it that is in range is attached, or it cannot be had.
    [[nodiscard]] bool is_complete(std::uint32_t sector) const {
        return failed_.test(sector) || (active_.test(sector) && !attacher_.is_changed(sector));
    }

    [[nodiscard]] bool is_selected(std::uint32_t sector) const { return selected_.test(sector); }
    [[nodiscard]] bool has_failed(std::uint32_t sector) const { return failed_.test(sector); }
    [[nodiscard]] const BitSet& active() const { return active_; }
    /// Sectors that have become active since this was last cleared.
    [[nodiscard]] BitSet& newly_active() { return newly_active_; }
    /// How many times a sector has become active.
    [[nodiscard]] std::uint64_t activations() const { return activations_; }
    [[nodiscard]] Library& library() { return library_; }
    [[nodiscard]] Attacher& attacher() { return attacher_; }
    [[nodiscard]] Transfers& transfers() { return transfers_; }
    [[nodiscard]] const StreamingCounts& counts() const { return counts_; }

private:
    void select(std::uint32_t sector, double deadline);
    void deselect(std::uint32_t sector);
    void receive_sector(std::uint32_t sector, Payload& payload);
    void unload(std::uint32_t sector);
    /// Reports the part's first failure. Returns whether it is being tried again.
    bool retry(format::PartName name, const Error& error);

    World& world_;
    Transfers transfers_;
    Library library_;
    Attacher attacher_;

    BitSet selected_;
    BitSet awaiting_meshes_ = selected_;
    BitSet active_ = selected_;
    BitSet newly_active_ = selected_;
    BitSet failed_ = selected_;
    Vector<std::uint8_t> failures_;  ///< By part: 0, or from 1 round to kTries.

    std::uint32_t leaving_ = 0;
    std::uint64_t activations_ = 0;
    std::size_t resident_bytes_ = 0;
    StreamingCounts counts_;
};

}  // namespace sprawl::world::detail
