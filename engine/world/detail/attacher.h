#pragma once

#include <sprawl/world/detail/library.h>

namespace sprawl::world::detail {

/// Holds the loaded sectors, and brings the scene into line with which of their nodes are in range. It swaps a sector
/// and its proxy within one update, so that exactly one of them is drawn.
class Attacher {
public:
    Attacher(const format::Manifest& manifest, scene::Scene& scene, const Library& library,
             const DistanceScales& scales);
    Attacher(const Attacher&) = delete;
    ~Attacher();

    ResidentSector& add(std::uint32_t sector, Unique<ResidentSector> resident);
    /// None of its nodes is attached.
    [[nodiscard]] Unique<ResidentSector> remove(std::uint32_t sector);
    [[nodiscard]] ResidentSector* resident(std::uint32_t sector) const { return residents_[sector].get(); }

    void mark_changed(std::uint32_t sector) { changed_.set(sector); }
    [[nodiscard]] bool is_changed(std::uint32_t sector) const { return changed_.test(sector); }

    /// In order of id. Calls `on_detached` with each changed sector that has nothing more to detach; that may remove
    /// it. Returns whether it finished.
    template <class OnDetached>
    bool detach(Allowance& allowance, OnDetached on_detached) {
        bool has_finished = true;
        changed_.for_each([&](std::uint32_t sector) {
            has_finished = has_finished && detach(sector, attachment(allowance));
            if (has_finished) on_detached(sector);
        });
        return has_finished;
    }
    [[nodiscard]] AttachResult attach(Allowance& allowance);

    void set_node_type(std::uint32_t type, NodeType* system);
    void set_hidden(const PlacedName& name, bool is_hidden);
    void wait_for_initialising(jobs::Builder& chain) const;
    [[nodiscard]] const NodeCounts& attached() const { return attached_; }

private:
    [[nodiscard]] Attachment attachment(Allowance& allowance) {
        return {scene_, library_.meshes(), scales_, node_types_, hidden_, attached_, allowance};
    }
    bool detach(std::uint32_t sector, const Attachment& attachment);
    AttachResult attach(std::uint32_t sector, const Attachment& attachment);
    void set_shown(std::uint32_t sector, bool is_shown, const Attachment& attachment);

    std::span<const format::SectorInfo> sectors_;
    scene::Scene& scene_;
    const Library& library_;
    const DistanceScales& scales_;
    Vector<Unique<ResidentSector>> residents_{memory::pools::streaming};
    Vector<NodeType*> node_types_;
    Vector<PlacedName> hidden_{memory::pools::streaming};  ///< In order.
    BitSet changed_;
    BitSet shown_ = changed_;  ///< Sectors that are attached in place of their proxies.
    BitSet with_data_nodes_ = changed_;
    NodeCounts attached_;
};

}  // namespace sprawl::world::detail
