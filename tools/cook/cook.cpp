#include <sprawl/cook/cook.h>
#include <sprawl/cook/detail/archive_writer.h>
#include <sprawl/cook/detail/cast_cook.h>
#include <sprawl/cook/detail/collision_tiles.h>
#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/placement.h>
#include <sprawl/cook/detail/sectoring.h>
#include <sprawl/cook/detail/template_cook.h>
#include <sprawl/format/roads.h>

namespace sprawl::cook {
namespace {

using namespace detail;
using format::PartKind;

/// Each stage makes its pieces side by side and takes them in order, so no byte depends on which job finished first.
class Cook {
public:
    Cook(const prefab::WorldSource& source, const prefab::Base& base, Store& store, const ProgressCallback& progress)
        : source_(source),
          base_(base),
          library_(source.library()),
          store_(store),
          progress_(progress),
          shapes_(store, library_.materials.size()),
          sectoring_(library_.materials, meshes_, shapes_, store, progress) {}

    Result<Report> run(const File& output) {
        report_.skipped = source_.facts().skipped;
        SPRAWL_TRY(check_materials());
        SPRAWL_TRY(add_roads());
        for (std::uint32_t parts = 0;
             const StoredTexture& texture : SPRAWL_TRY(cook_textures(library_, base_, store_, progress_))) {
            textures_.push_back({texture.header, parts});
            for (const format::Part& part : texture.parts) archive_.append(PartKind::texture, part);
            parts += std::uint32_t(texture.parts.size());
        }
        SPRAWL_TRY(add_cast());
        const std::vector<LibraryMesh> library_meshes =
            SPRAWL_TRY(cook_library_meshes(library_, base_, store_, progress_));
        templates_ = SPRAWL_TRY(cook_templates(library_.templates, library_meshes));
        SPRAWL_TRY(cook_prefabs(library_meshes));
        const std::vector<CookedSector> sectors = SPRAWL_TRY(sectoring_.cook(source_.facts().quests));
        report_.sectors_cooked = sectoring_.sectors_cooked();
        report_.sectors_reused = sectors.size() - report_.sectors_cooked;

        for (const StoredMesh& mesh : meshes_) archive_.append(PartKind::mesh, mesh.part);
        for (const CookedSector& sector : sectors) archive_.append(PartKind::sector, sector.sector);
        for (const CookedTile& tile : SPRAWL_TRY(collision_.cook(store_, progress_, report_.skipped))) {
            archive_.append(PartKind::collision, tile.part);
            collision_infos_.push_back(tile.info);
        }
        for (const CookedSector& sector : sectors) archive_.append(PartKind::sources, sector.sources);
        archive_.append(PartKind::manifest, SPRAWL_TRY(cook_manifest(sectors)));
        SPRAWL_TRY(archive_.write(store_, output, progress_));
        return std::move(report_);
    }

private:
    struct StoredRoads {
        format::Part part;
        double metres = 0;

        auto fields(this auto& self) { return std::tie(self.part, self.metres); }
    };

    Result<> check_materials() const {
        for (std::size_t index = 0; index < library_.materials.size(); ++index) {
            if (!format::is_valid(library_.materials[index], std::uint32_t(library_.images.size()))) {
                return fail(ErrorCode::bad_input, "material ", index,
                            " has a number that is not finite, or a missing texture");
            }
        }
        return {};
    }

    Result<StoredRoads> cook_roads() {
        const prefab::RoadNetwork& roads = source_.roads();
        std::vector<WorldPosition> points;
        for (const Metres3 point : roads.points) points.push_back(SPRAWL_TRY(in(place(point), "a road")));
        SPRAWL_TRY(format::validate(roads.view(points)));
        double metres = 0;
        for (const format::RoadLink& link : roads.links)
            metres += length(offset_between(points[link.from], points[link.to]));
        const memory::SharedBytes encoded = format::encode_roads(roads.view(points), pool());
        return StoredRoads{
            SPRAWL_TRY(store_.once(key_of("roads", encoded.span()), [&] { return store_.put(encoded.span()); })),
            metres};
    }

    Result<> add_roads() {
        const auto make = [this] { return cook_roads(); };
        const StoredRoads roads =
            SPRAWL_TRY(base_.has_roads ? store_.once(key_of("base roads", base_.key), make) : make());
        archive_.append(PartKind::roads, roads.part);
        census_.summary.road_metres = roads.metres;
        return {};
    }

    Result<> add_cast() {
        const auto make = [this] { return cook_cast(source_.build_cast(), library_.materials, store_); };
        const StoredCast cast = SPRAWL_TRY(base_.has_cast ? store_.once(key_of("base cast", base_.key), make) : make());
        for (const format::Part& part : cast.table) archive_.append(PartKind::cast, part);
        for (const format::Part& part : cast.figures) archive_.append(PartKind::figure, part);
        for (const format::Part& part : cast.clips) archive_.append(PartKind::clip, part);
        return {};
    }

    Result<> cook_prefabs(std::span<const LibraryMesh> library_meshes) {
        for (const LibraryMesh& mesh : library_meshes) {
            if (mesh.stored.facts.triangles > 0) meshes_.push_back(mesh.stored);
        }
        const PrefabContext context{library_, base_, library_meshes, source_.facts().quests.size(), shapes_, store_};
        const auto make = [&](std::size_t index) { return cook_prefab(source_, index, context); };
        const auto take = [&](CookedPrefab prefab) -> Result<> {
            collision_.add(prefab, std::uint32_t(meshes_.size()));
            sectoring_.add(prefab);
            std::ranges::move(prefab.skipped, std::back_inserter(report_.skipped));
            census_.add(prefab.census);
            return {};
        };
        return make_in_order(source_.prefab_count(), "Building", progress_, make, take);
    }

    Result<format::Part> cook_manifest(std::span<const CookedSector> sectors) {
        using std::ranges::to;
        using std::views::transform;
        const prefab::WorldFacts& facts = source_.facts();
        const auto sector_infos = sectors | transform(&CookedSector::info) | to<std::vector>();
        const auto mesh_infos =
            meshes_ | transform(&StoredMesh::facts) | transform(&MeshFacts::info) | to<std::vector>();
        const std::vector<std::string_view> node_types{library_.node_types.begin(), library_.node_types.end()};
        const std::vector<std::string_view> quests{facts.quests.begin(), facts.quests.end()};
        format::Manifest manifest{.summary = census_.summary,
                                  .attribution = facts.attribution,
                                  .materials = library_.materials,
                                  .sectors = sector_infos,
                                  .meshes = mesh_infos,
                                  .textures = textures_,
                                  .node_types = node_types,
                                  .quests = quests,
                                  .collision = collision_infos_};
        manifest.summary.densest_spot = census_.densest_spot();
        manifest.templates = templates_;
        if (facts.origin) {
            manifest.summary.has_geo_origin = 1;
            manifest.summary.latitude = facts.origin->latitude;
            manifest.summary.longitude = facts.origin->longitude;
        }
        return store_.put(format::encode_manifest(manifest, pool()).span());
    }

    const prefab::WorldSource& source_;
    const prefab::Base& base_;
    const prefab::Library& library_;
    Store& store_;
    const ProgressCallback& progress_;

    CoarseShapes shapes_;
    std::vector<StoredMesh> meshes_;  ///< The parts `mesh/N`.
    std::vector<format::TextureInfo> textures_;
    Sectoring sectoring_;
    CollisionTiles collision_;
    std::vector<format::CollisionInfo> collision_infos_;
    ArchiveWriter archive_;
    Census census_;
    Report report_;
    std::vector<std::byte> templates_;
};

Result<Report> read_and_cook(Store& store, const ReadSource& read, const File& output,
                             const ProgressCallback& progress) try {
    prefab::Memo memo{
        [&](Key key) { return store.recall<std::vector<std::byte>>(key_of("memo", key)); },
        [&](Key key, const std::vector<std::byte>& bytes) { store.remember(key_of("memo", key), bytes); }};
    return Cook{*SPRAWL_TRY(read(memo)), memo.base, store, progress}.run(output);
} catch (const prefab::SourceFailure& failure) {
    return std::unexpected{failure.error};
}

Result<Report> cook_through(Store& store, const ReadSource& read, const OutputFile& output, const Settings& settings) {
    Result<Report> report = read_and_cook(store, read, output.file(), settings.progress);
    if (!report && store.is_cache() && store.is_damaged()) {
        store.forget();
        report = read_and_cook(store, read, output.file(), settings.progress);
    }
    if (!report) return report;
    SPRAWL_TRY(output.commit(settings.flush));
    if (const Result<> kept = store.commit(); !kept) report->cache_problem = kept.error().message.view();
    return report;
}

}  // namespace

Result<Report> cook(const ReadSource& read, OutputFile output, const Settings& settings) {
    std::string cache_problem;
    if (!settings.cache.empty()) {
        if (Result<File> cache = Store::open_cache(settings.cache)) {
            Store store{*std::move(cache), Store::Use::cache, settings.stop};
            return cook_through(store, read, output, settings);
        } else {
            cache_problem = cache.error().message.view();
        }
    }
    Store store{SPRAWL_TRY(File::create_unnamed(output.path())), Store::Use::scratch, settings.stop};
    Report report = SPRAWL_TRY(cook_through(store, read, output, settings));
    report.cache_problem = cache_problem;
    return report;
}

Result<Report> cook(const prefab::WorldSource& source, OutputFile output, const Settings& settings) {
    return cook([&](prefab::Memo&) { return &source; }, std::move(output), settings);
}

Result<Report> cook(const prefab::WorldSource& source, const std::filesystem::path& output, const Settings& settings) {
    return cook(source, SPRAWL_TRY(OutputFile::create(output)), settings);
}

}  // namespace sprawl::cook
