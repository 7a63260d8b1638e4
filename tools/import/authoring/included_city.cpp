#include <sprawl/city/builder.h>
#include <sprawl/core/units.h>
#include <sprawl/import/authoring/included_city.h>
#include <sprawl/import/detail/files.h>
#include <sprawl/import/detail/uri.h>
#include <sprawl/prefab/saved.h>
#include <sprawl/ui/fonts.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fstream>

namespace sprawl::import::authoring {
namespace {

std::uint64_t hash_of(const CityPlan& plan) {
    std::vector<char> block(1_MiB);
    std::uint64_t hash = plan.hash;
    std::vector files{plan.map, plan.style_file};
    files.append_range(plan.fonts);
    for (const std::filesystem::path& path : files) {
        if (path.empty()) continue;
        std::ifstream file{path, std::ios::binary};
        while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
            hash = XXH3_64bits_withSeed(block.data(), file.gcount(), hash);
        }
        if (!file.eof()) plan.place.refuse_as(ErrorCode::io, path.native(), ": could not be read to its end");
    }
    return hash;
}

prefab::Library outline_of(const prefab::Library& library) {
    const auto& [materials, images, meshes, node_types, templates] = library;
    return {materials, std::vector<prefab::Image>(images.size()), std::vector<prefab::Mesh>(meshes.size()), node_types,
            templates};
}

}  // namespace

IncludedCity::IncludedCity(const CityPlan& plan, unsigned workers, prefab::Memo* memo)
    : plan_{plan}, workers_{workers}, hash_{hash_of(plan)} {
    if (const auto kept = memo ? memo->recall(hash_) : std::nullopt) {
        outline_ = prefab::Loader{*kept}.take<Outline>();
    } else {
        city::Description description = describe();
        city::HeightField ground = description.ground;
        source_ = city::build_city(std::move(description), plan.style);
        outline_ = {source_->facts(), outline_of(source_->library()), std::move(ground), source_->prefab_count()};
    }
    if (memo) memo->remember(hash_, prefab::save(outline_).bytes);
}

city::Description IncludedCity::describe() const {
    if (plan_.generated) return city::generate_city(*plan_.generated);
    ui::Fonts fonts = ui::Fonts::standard();
    for (const std::filesystem::path& path : plan_.fonts) {
        const Bytes file = plan_.place.check(read_file(path, 128_MB));
        if (const Result<> added = fonts.add(std::as_bytes(std::span{file})); !added)
            plan_.place.refuse(in_file(path, added.error()).message.view());
    }
    return plan_.place.check(read_osm(plan_.map, {plan_.bbox, workers_, &fonts}));
}

const prefab::WorldSource& IncludedCity::source() const try {
    const std::scoped_lock lock{mutex_};
    if (source_) return *source_;
    city::Description description = describe();
    if (hash_of(plan_) != hash_) plan_.place.refuse_as(ErrorCode::io, "the city's files changed during the cook");
    source_ = city::build_city(std::move(description), plan_.style);
    return *source_;
} catch (const Refusal& refusal) {
    throw prefab::SourceFailure{refusal.error};
}

}  // namespace sprawl::import::authoring
