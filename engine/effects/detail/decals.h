#pragma once

#include <sprawl/effects/decal.h>
#include <sprawl/effects/detail/moment.h>
#include <sprawl/effects/detail/table.h>
#include <sprawl/scene/effects.h>

namespace sprawl::effects::detail {

/// Every decal. Those of nodes lie in the order of their ids, however they streamed in, and a game's lie over them in
/// the order of its calls.
class Decals {
public:
    Decals() { shown_.reserve(scene::kMaxDecals); }

    /// When there are scene::kMaxDecals, the oldest that has a lifetime makes room. Nothing if there is none.
    [[nodiscard]] std::optional<DecalId> add(const Decal& decal, std::optional<std::uint32_t> node = {});
    [[nodiscard]] Decal* find(DecalId id);
    void remove(DecalId id) { table_.remove(id); }

    /// Removes those whose time is up, and lists those on screen.
    void write(const Moment& moment, Vector<scene::DecalBox>& boxes);

private:
    struct Row {
        DecalId id{};
        Decal decal;
        std::optional<std::uint32_t> node;
        std::optional<double> born{};
    };

    Table<Row> table_{scene::kMaxDecals};
    Vector<std::uint64_t> shown_{memory::pools::rendering};  ///< Each is a layer above a row's index.
};

}  // namespace sprawl::effects::detail
