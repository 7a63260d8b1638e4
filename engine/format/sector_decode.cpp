#include <sprawl/format/detail/stored_nodes.h>

namespace sprawl::format {
namespace {

using namespace detail;

/// The pieces of a sector's bytes, in their order.
struct Pieces {
    Pieces(Reader& reader, const SectorInfo& info)
        : head{reader.record<SectorHead>()},
          mesh_nodes{reader.columns<StoredMeshNode>(info.mesh_node_count)},
          placements{reader.columns<StoredPlacement>(info.placement_count)},
          lights{reader.columns<StoredLightNode>(info.light_node_count)},
          data_nodes{reader.columns<DataNode>(info.data_node_count)},
          property_sizes{reader.columns<uint>(head.property_sets)},
          properties{reader.bytes(info.property_bytes)},
          minimap{reader.bytes(std::size_t{info.minimap_pixels} * info.minimap_pixels)},
          geometry{reader.rest()} {}

    [[nodiscard]] std::size_t scratch_bytes() const {
        return mesh_nodes.loaded_bytes() + Arrays::bytes_for<uint>(mesh_nodes.size()) + placements.loaded_bytes() +
               lights.loaded_bytes() + property_sizes.loaded_bytes();
    }

    SectorHead head;
    Columns<StoredMeshNode> mesh_nodes;
    Columns<StoredPlacement> placements;
    Columns<StoredLightNode> lights;
    Columns<DataNode> data_nodes;
    Columns<uint> property_sizes;
    ByteSpan properties, minimap, geometry;
};

/// Fills a sector from its pieces. Call its steps in the order in which they stand here.
class SectorLoader {
public:
    SectorLoader(const Pieces& pieces, const Manifest& manifest, Sector& sector, Arrays arrays, Arrays scratch)
        : pieces_{pieces},
          manifest_{manifest},
          sector_{sector},
          arrays_{std::move(arrays)},
          scratch_{std::move(scratch)},
          position_{sector.origin} {
        const auto ranges =
            arrays_.take<NodeRange>(pieces.mesh_nodes.size() + pieces.lights.size() + pieces.data_nodes.size());
        next_range_ = ranges.data();
        sector.ranges = ranges;
        sector.storage = arrays_.storage();
    }

    Result<> load_placements() {
        const auto placements = arrays_.take<Placement>(pieces_.placements.size());
        for (uint index = 0; const StoredPlacement& stored : pieces_.placements.load(scratch_)) {
            placements[index] = load_placement(stored, advance(stored.step));
            if (!is_valid(placements[index])) return damaged("placement ", index, " is impossible");
            ++index;
        }
        sector_.placements = placements;
        return {};
    }

    Result<> load_mesh_nodes() {
        const auto nodes = arrays_.take<MeshNode>(pieces_.mesh_nodes.size());
        own_meshes_ = find_meshes(sector_.geometry.span(), scratch_.take<uint>(nodes.size()));
        uint first = 0;
        for (uint index = 0; const StoredMeshNode& stored : pieces_.mesh_nodes.load(scratch_)) {
            MeshNode& node = nodes[index];
            node = {stored.kind,
                    stored.owner,
                    stored.mesh,
                    first,
                    stored.further_placements + 1,
                    stored.streaming_distance};
            const std::optional<MeshBox> box = find_mesh(node);
            if (!box || stored.further_placements >= sector_.placements.size() - first ||
                std::to_underlying(node.kind) >= kSurfaceKindCount || !is_valid_distance(node.streaming_distance)) {
                return damaged("mesh node ", index, " is impossible");
            }
            *next_range_++ = range_of(sector_.placements_of(node), *box, node.streaming_distance, sector_.origin);
            first += node.placement_count;
            ++index;
        }
        if (first != sector_.placements.size()) return damaged("some placements belong to no node");
        sector_.mesh_nodes = nodes;
        return {};
    }

    /// Nodes of one mesh are stored together, so dropping repeats first leaves little to sort.
    void list_library_meshes() {
        const auto room = arrays_.take<uint>(sector_.mesh_nodes.size());
        auto end = room.begin();
        for (const MeshNode& node : sector_.mesh_nodes) {
            if (node.owner == MeshOwner::library && (end == room.begin() || end[-1] != node.mesh)) *end++ = node.mesh;
        }
        std::sort(room.begin(), end);
        sector_.library_meshes = {room.begin(), std::unique(room.begin(), end)};
    }

    Result<> load_lights() {
        const auto lights = arrays_.take<LightNode>(pieces_.lights.size());
        for (uint index = 0; const StoredLightNode& stored : pieces_.lights.load(scratch_)) {
            if (!is_valid(stored.light) || !is_valid_distance(stored.streaming_distance)) {
                return damaged("light ", index, " is impossible");
            }
            lights[index] = {advance(stored.step), stored.light, stored.streaming_distance};
            *next_range_++ = range_of(lights[index++], sector_.origin);
        }
        sector_.light_nodes = lights;
        return {};
    }

    Result<> load_properties() {
        const auto sets = arrays_.take<Properties>(pieces_.property_sizes.size());
        ByteSpan rest = copy(pieces_.properties);
        for (auto set = sets.begin(); const uint size : pieces_.property_sizes.load(scratch_)) {
            if (size > rest.size()) return damaged("a node's properties run past the end");
            *set++ = SPRAWL_TRY(Properties::view(rest.first(size)));
            rest = rest.subspan(size);
        }
        if (!rest.empty()) return damaged("bytes follow the last properties");
        sector_.properties = sets;
        return {};
    }

    Result<> load_data_nodes() {
        sector_.data_nodes = pieces_.data_nodes.load(arrays_);
        for (uint index = 0; const DataNode& node : sector_.data_nodes) {
            if (!is_valid(node) || node.type >= manifest_.node_types.size() ||
                node.properties >= sector_.properties.size()) {
                return damaged("data node ", index, " is impossible");
            }
            *next_range_++ = range_of(node, sector_.origin);
            ++index;
        }
        return {};
    }

    Result<> load_minimap() {
        const ByteSpan bytes = copy(pieces_.minimap);
        const MinimapTile tile{pieces_.head.minimap_corner,
                               pieces_.head.minimap_metres,
                               {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}};
        const bool is_possible =
            tile.kinds.empty() || (tile.metres > 0 && std::ranges::max(tile.kinds) < kSurfaceKindCount);
        if (!is_possible || !within(float3(tile.corner, tile.metres), 2 * kWorldLimitMetres)) {
            return damaged("its minimap tile is impossible");
        }
        sector_.minimap = tile;
        return {};
    }

private:
    WorldPosition advance(uint3 step) { return position_ = {add_folded(position_.fixed, step)}; }

    ByteSpan copy(ByteSpan bytes) {
        const auto room = arrays_.take<std::byte>(bytes.size());
        std::ranges::copy(bytes, room.begin());
        return room;
    }

    /// Turns the stored number of one of the sector's own meshes into its offset.
    std::optional<MeshBox> find_mesh(MeshNode& node) {
        if (node.owner == MeshOwner::library && node.mesh < manifest_.meshes.size()) {
            return manifest_.meshes[node.mesh].box;
        }
        own_mesh_ += unfold_sign(node.mesh);
        if (node.owner != MeshOwner::sector || own_mesh_ >= own_meshes_.size()) return std::nullopt;
        node.mesh = own_meshes_[own_mesh_];
        const MeshHeader& header = MeshView{sector_.geometry.span().subspan(node.mesh)}.header;
        return MeshBox{header.centre, header.half_size};
    }

    const Pieces& pieces_;
    const Manifest& manifest_;
    Sector& sector_;
    Arrays arrays_;
    Arrays scratch_;
    NodeRange* next_range_;
    WorldPosition position_;
    std::span<const uint> own_meshes_;
    uint own_mesh_ = 0;
};

}  // namespace

std::size_t loaded_node_bytes(const SectorInfo& sector) {
    return Arrays::bytes_for<NodeRange>(sector.node_count()) + Arrays::bytes_for<Placement>(sector.placement_count) +
           Arrays::bytes_for<MeshNode>(sector.mesh_node_count) + Arrays::bytes_for<uint>(sector.mesh_node_count) +
           Arrays::bytes_for<LightNode>(sector.light_node_count) + Arrays::bytes_for<DataNode>(sector.data_node_count) +
           Arrays::bytes_for<Properties>(sector.data_node_count) + Arrays::bytes_for<std::byte>(sector.property_bytes) +
           Arrays::bytes_for<std::byte>(std::size_t{sector.minimap_pixels} * sector.minimap_pixels);
}

Result<Sector> decode_sector(ByteSpan raw, std::uint32_t index, const Manifest& manifest, memory::Pool& node_pool,
                             memory::Pool& geometry_pool) {
    if (index >= manifest.sectors.size()) return damaged("the manifest does not list it");
    const SectorInfo& info = manifest.sectors[index];
    Reader reader{raw};
    const Pieces pieces{reader, info};
    SPRAWL_TRY(reader.finish());
    if (pieces.head.property_sets > info.data_node_count) return damaged("it has properties that no node uses");

    Sector sector{.origin = pieces.head.origin};
    sector.geometry =
        SPRAWL_TRY(decode_geometry(pieces.geometry, info.geometry_bytes, manifest.materials.size(), geometry_pool));
    Arrays arrays = SPRAWL_TRY(Arrays::try_create(node_pool, loaded_node_bytes(info)));
    Arrays scratch = SPRAWL_TRY(Arrays::try_create(geometry_pool, pieces.scratch_bytes()));
    SectorLoader loader{pieces, manifest, sector, std::move(arrays), std::move(scratch)};
    SPRAWL_TRY(loader.load_placements());
    SPRAWL_TRY(loader.load_mesh_nodes());
    loader.list_library_meshes();
    SPRAWL_TRY(loader.load_lights());
    SPRAWL_TRY(loader.load_properties());
    SPRAWL_TRY(loader.load_data_nodes());
    SPRAWL_TRY(loader.load_minimap());
    return sector;
}

}  // namespace sprawl::format
