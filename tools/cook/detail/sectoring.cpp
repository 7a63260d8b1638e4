#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/sectoring.h>

namespace sprawl::cook::detail {
namespace {

using format::MeshOwner;

constexpr std::array<std::string_view, kSkylineTiers.size()> kStages{"Cooking sectors", "Merging near proxies",
                                                                     "Merging far proxies"};

Result<std::vector<StoredMesh>> store_own_meshes(const format::Part& saved_nodes, Store& store) {
    const NodeSet nodes = SPRAWL_TRY(store.get_value<NodeSet>(saved_nodes));
    std::vector<StoredMesh> meshes;
    for (format::ByteSpan rest = nodes.geometry; !rest.empty();) {
        const format::MeshHeader& header = format::MeshView{rest}.header;
        const auto bytes = std::uint32_t(format::mesh_bytes(header));
        meshes.push_back(
            SPRAWL_TRY(store_mesh({.info = {{header.centre, header.half_size}, bytes}}, rest.first(bytes), store)));
        rest = rest.subspan(bytes);
    }
    return meshes;
}

void refer_to_evicted_meshes(NodeSet& nodes, std::uint32_t first_number) {
    std::map<std::uint32_t, std::uint32_t> numbers;  // By offset. Meshes lie in order of first use.
    for (PlacedMesh& placed : nodes.meshes) {
        if (placed.node.owner != MeshOwner::sector) continue;
        placed.node.owner = MeshOwner::library;
        placed.node.mesh =
            numbers.emplace(placed.node.mesh, first_number + std::uint32_t(numbers.size())).first->second;
    }
    nodes.geometry.clear();
}

/// Each tier goes before the one that it stands in for. Until now a proxy's sector was counted within its tier.
Result<std::vector<CookedSector>> in_file_order(std::span<std::vector<CookedSector>> tiers) {
    std::vector<CookedSector> sectors;
    std::uint64_t next_id = 0;
    for (std::uint32_t first_proxy_sector = 0; std::vector<CookedSector>& tier : tiers | std::views::reverse) {
        const auto first_sector = std::uint32_t(sectors.size());
        for (CookedSector& sector : tier) {
            if (sector.info.has_proxy()) sector.info.proxy.sector += first_proxy_sector;
            sector.info.first_node_id = std::uint32_t(std::exchange(next_id, next_id + sector.info.id_count()));
            sectors.push_back(std::move(sector));
        }
        first_proxy_sector = first_sector;
    }
    if (next_id > std::numeric_limits<std::uint32_t>::max()) {
        return fail(ErrorCode::bad_input, "the world has more nodes than 32 bits can count");
    }
    return sectors;
}

}  // namespace

void Sectoring::add(Item item, const Fragment& fragment) {
    item.index = fragments_.size();
    items_.push_back(item);
    fragments_.push_back(fragment);
}

void Sectoring::add(const CookedPrefab& prefab) {
    const auto first_promoted = std::uint32_t(meshes_.size());
    Key outside_key = prefab.needs_key;
    for (const StoredMesh& mesh : prefab.promoted) {
        outside_key = key_of(outside_key, meshes_.size(), mesh.part.checksum, mesh.facts.has_authored_levels);
        meshes_.push_back(mesh);
    }
    for (const auto& [item, nodes] : prefab.fragments)
        add(item, {nodes, key_of(outside_key, nodes.checksum), first_promoted});
}

Result<> Sectoring::fit_quests(std::span<const std::span<Item>> runs, std::span<const std::string> quests) {
    std::vector<Fragment*> evicted;
    for (const std::span<Item> run : runs) {
        if (run[0].cell.layer != Layer::quest) continue;
        Load load;
        for (const Item& item : run) {
            load.add(item.load);
            if (load.bytes > kMaxSectorGeometry && item.load.bytes > 0) evicted.push_back(&fragments_[item.index]);
        }
        if (load.nodes > format::kMaxSectorNodes) {
            return fail(ErrorCode::bad_input, "quest '", quests[run[0].cell.code], "' has ", load.nodes,
                        " nodes, and the limit is ", format::kMaxSectorNodes);
        }
    }
    const auto stored =
        SPRAWL_TRY(make_all(evicted.size(), "Storing the meshes of quests", progress_, [&](std::size_t index) {
            const format::Part& nodes = evicted[index]->nodes;
            return context_.store.once(key_of("evicted", nodes.checksum),
                                       [&] { return store_own_meshes(nodes, context_.store); });
        }));
    for (const auto& [fragment, meshes] : std::views::zip(evicted, stored)) {
        fragment->first_evicted_mesh = std::uint32_t(meshes_.size());
        fragment->key = key_of(fragment->key, meshes_.size());
        meshes_.insert(meshes_.end(), meshes.begin(), meshes.end());
    }
    return {};
}

Result<NodeSet> Sectoring::gather(std::span<const Item> run) const {
    NodeSet all;
    for (const Item& item : run) {
        const Fragment& fragment = fragments_[item.index];
        NodeSet nodes = SPRAWL_TRY(context_.store.get_value<NodeSet>(fragment.nodes));
        for (PlacedMesh& placed : nodes.meshes) {
            if (placed.node.mesh >= kPromotedMesh) placed.node.mesh += fragment.first_promoted_mesh - kPromotedMesh;
        }
        if (fragment.first_evicted_mesh) refer_to_evicted_meshes(nodes, *fragment.first_evicted_mesh);
        if (&item == run.data()) {
            all = std::move(nodes);
        } else {
            all.append(std::move(nodes));
        }
    }
    return all;
}

Key Sectoring::key_of_run(std::span<const Item> run) const {
    Key key = key_of("sector", run[0].cell);
    for (const Item& item : run) key = key_of(key, fragments_[item.index].key);
    return key;
}

Result<CookedSector> Sectoring::cook_run(std::span<const Item> run) {
    return context_.store.once(key_of_run(run), [&]() -> Result<CookedSector> {
        ++sectors_cooked_;
        return cook_sector(SPRAWL_TRY(gather(run)), run[0].cell, context_);
    });
}

Result<std::vector<CookedSector>> Sectoring::cook(std::span<const std::string> quests) {
    hand_up(items_);
    std::array<std::vector<CookedSector>, kSkylineTiers.size()> tiers;
    for (std::size_t tier = 0; tier < tiers.size(); ++tier) {
        std::vector<Item> items = std::exchange(items_, {});
        const std::vector<std::span<Item>> runs = group_into_sectors(items);
        SPRAWL_TRY(fit_quests(runs, quests));
        tiers[tier] = SPRAWL_TRY(
            make_all(runs.size(), kStages[tier], progress_, [&](std::size_t index) { return cook_run(runs[index]); }));

        for (std::uint32_t index = 0; index < runs.size(); ++index) {
            const CookedSector& sector = tiers[tier][index];
            for (const auto& [load, nodes] : sector.proxy) {
                add({runs[index][0].cell.of_proxy(), sector.info.bounds.centre(), load},
                    {.nodes = nodes, .key = key_of_run(runs[index]), .proxy_of = index});
            }
            if (tier == 0) continue;
            for (std::uint32_t first_node = 0; const Item& item : runs[index]) {
                const auto count = std::uint32_t(item.load.nodes);
                tiers[tier - 1][fragments_[item.index].proxy_of].info.proxy = {index, first_node, count};
                first_node += count;
            }
        }
    }
    return in_file_order(tiers);
}

}  // namespace sprawl::cook::detail
