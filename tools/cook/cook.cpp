#include <sprawl/cook/cook.h>
#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/placement.h>
#include <sprawl/cook/detail/prefab_cook.h>
#include <sprawl/cook/detail/sector_cook.h>
#include <sprawl/cook/detail/texture_cook.h>
#include <sprawl/format/roads.h>

namespace sprawl::cook {
namespace {

using namespace detail;
using format::PartKind;

/// Each stage makes its pieces side by side and takes them in order, so no byte depends on which job finished first.
class Cook {
public:
    Cook(const prefab::WorldSource& source, const File& output, File scratch, const ProgressCallback& progress)
        : source_(source),
          library_(source.library()),
          progress_(progress),
          archive_(output),
          scratch_(std::move(scratch)) {}

    Result<Report> run() {
        report_.skipped = source_.facts().skipped;
        SPRAWL_TRY(check_materials());
        SPRAWL_TRY(write_roads());
        SPRAWL_TRY(write_textures());
        SPRAWL_TRY(write_library_meshes());
        SPRAWL_TRY(cook_prefabs());
        SPRAWL_TRY(write_sectors());
        SPRAWL_TRY(write_manifest());
        SPRAWL_TRY(archive_.finish());
        return std::move(report_);
    }

private:
    struct Fragment {
        format::Part saved;
        std::uint32_t first_promoted_mesh = 0;
    };

    Result<> append(PartKind kind, const memory::SharedBytes& raw) {
        return archive_.append(kind, SPRAWL_TRY(pack(raw.span())));
    }

    Result<> append(const PackedMesh& mesh) {
        mesh_infos_.push_back(mesh.facts.info);
        return archive_.append(PartKind::mesh, mesh.part);
    }

    Result<> check_materials() const {
        for (std::size_t index = 0; index < library_.materials.size(); ++index) {
            if (!format::is_valid(library_.materials[index], std::uint32_t(library_.images.size()))) {
                return fail(ErrorCode::bad_input, "material ", index,
                            " has a number that is not finite, or a missing texture");
            }
        }
        return {};
    }

    Result<> write_roads() {
        const prefab::RoadNetwork& roads = source_.roads();
        std::vector<WorldPosition> points;
        for (const Metres3 point : roads.points) points.push_back(SPRAWL_TRY(in(place(point), "a road")));
        std::vector<format::RoadLink> links;
        for (const prefab::RoadNetwork::Link& link : roads.links) {
            links.push_back({link.from, link.to, link.width, link.one_way ? format::kRoadOneWay : 0});
            if (!format::is_valid(links.back(), points.size())) {
                return fail(ErrorCode::bad_input, "road link ", links.size() - 1, " has an impossible end or width");
            }
            census_.summary.road_metres += length(offset_between(points[link.from], points[link.to]));
        }
        return append(PartKind::roads, format::encode_roads({.points = points, .links = links}, pool()));
    }

    Result<> write_textures() {
        const auto make = [&](std::size_t index) {
            return in(cook_texture(library_, index).and_then([](const auto& bytes) { return pack(bytes); }), "image ",
                      index);
        };
        const auto take = [&](const format::PackedPart& part) { return archive_.append(PartKind::texture, part); };
        return make_in_order(library_.images.size(), "Compressing textures", progress_, make, take);
    }

    Result<> write_library_meshes() {
        const auto make = [&](std::size_t index) {
            return in(cook_mesh(library_.meshes[index], library_.materials, false).and_then(pack_mesh), "model ",
                      index);
        };
        const auto take = [&](const PackedMesh& mesh) {
            cooked_library_.push_back({mesh.facts, std::uint32_t(mesh_infos_.size())});
            return mesh.facts.triangles > 0 ? append(mesh) : Result<>{};
        };
        return make_in_order(library_.meshes.size(), "Simplifying meshes", progress_, make, take);
    }

    Result<> cook_prefabs() {
        const auto make = [&](std::size_t index) {
            return cook_prefab(source_.build_prefab(index), library_, cooked_library_, scratch_);
        };
        const auto take = [&](CookedPrefab prefab) -> Result<> {
            for (auto& [item, saved] : prefab.fragments) {
                item.index = std::uint32_t(fragments_.size());
                items_.push_back(item);
                fragments_.push_back({saved, std::uint32_t(mesh_infos_.size())});
            }
            for (const PackedMesh& mesh : prefab.promoted) SPRAWL_TRY(append(mesh));
            std::ranges::move(prefab.skipped, std::back_inserter(report_.skipped));
            census_.add(prefab.census);
            if (census_.summary.nodes + census_.summary.foliage > std::numeric_limits<std::uint32_t>::max()) {
                return fail(ErrorCode::bad_input, "the world has more nodes than 32 bits can count");
            }
            return {};
        };
        return make_in_order(source_.prefab_count(), "Building", progress_, make, take);
    }

    Result<NodeSet> gather(std::span<const Item> items) const {
        NodeSet nodes;
        for (const Item& item : items) {
            const Fragment& fragment = fragments_[item.index];
            const format::PackedPart packed = SPRAWL_TRY(scratch_.get(fragment.saved));
            const memory::SharedBytes saved =
                SPRAWL_TRY(format::unpack_part(packed.part, packed.stored.span(), pool()));
            for (PlacedMesh& placed : nodes.add_saved(saved.span())) {
                if (placed.node.mesh >= kPromotedMesh) placed.node.mesh += fragment.first_promoted_mesh - kPromotedMesh;
            }
        }
        return nodes;
    }

    Result<> write_sectors() {
        hand_up(items_);
        const std::vector<std::span<Item>> sectors = group_into_sectors(items_);
        const auto make = [&](std::size_t index) -> Result<CookedSector> {
            return cook_sector(SPRAWL_TRY(gather(sectors[index])), sectors[index][0].cell.level(), mesh_infos_);
        };
        std::vector<format::Part> sources;  // They go last, out of the way of streaming.
        std::uint32_t next_id = 0;
        const auto take = [&](CookedSector cooked) -> Result<> {
            cooked.info.first_node_id = next_id;
            next_id += cooked.info.id_count();
            sector_infos_.push_back(cooked.info);
            sources.push_back(SPRAWL_TRY(scratch_.put(cooked.sources)));
            return archive_.append(PartKind::sector, cooked.sector);
        };
        SPRAWL_TRY(make_in_order(sectors.size(), "Writing sectors", progress_, make, take));
        for (const format::Part& part : sources) {
            const format::PackedPart packed = SPRAWL_TRY(scratch_.get(part));
            SPRAWL_TRY(archive_.append(PartKind::sources, packed));
        }
        return {};
    }

    Result<> write_manifest() {
        const prefab::WorldFacts& facts = source_.facts();
        format::Manifest manifest{.summary = census_.summary,
                                  .attribution = facts.attribution,
                                  .materials = library_.materials,
                                  .sectors = sector_infos_,
                                  .meshes = mesh_infos_,
                                  .texture_count = std::uint32_t(library_.images.size())};
        manifest.summary.densest_spot = census_.densest_spot();
        if (facts.origin) {
            manifest.summary.has_geo_origin = 1;
            manifest.summary.latitude = facts.origin->latitude;
            manifest.summary.longitude = facts.origin->longitude;
        }
        return append(PartKind::manifest, format::encode_manifest(manifest, pool()));
    }

    const prefab::WorldSource& source_;
    const prefab::Library& library_;
    const ProgressCallback& progress_;
    ArchiveWriter archive_;
    Scratch scratch_;

    std::vector<LibraryMesh> cooked_library_;
    std::vector<format::LibraryMeshInfo> mesh_infos_;
    std::vector<Fragment> fragments_;
    std::vector<Item> items_;  ///< Each names one of `fragments_`.
    std::vector<format::SectorInfo> sector_infos_;
    Census census_;
    Report report_;
};

}  // namespace

Result<Report> cook(const prefab::WorldSource& source, OutputFile output, const ProgressCallback& progress) {
    File scratch = SPRAWL_TRY(File::create_unnamed(output.path()));
    Report report = SPRAWL_TRY(Cook{source, output.file(), std::move(scratch), progress}.run());
    SPRAWL_TRY(output.commit());
    return report;
}

Result<Report> cook(const prefab::WorldSource& source, const std::filesystem::path& output,
                    const ProgressCallback& progress) {
    return cook(source, SPRAWL_TRY(OutputFile::create(output)), progress);
}

}  // namespace sprawl::cook
