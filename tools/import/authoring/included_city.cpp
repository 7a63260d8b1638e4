#include <sprawl/city/builder.h>
#include <sprawl/core/units.h>
#include <sprawl/import/authoring/included_city.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fstream>

namespace sprawl::import::authoring {
namespace {

std::uint64_t hash_of(const CityPlan& plan) {
    std::vector<char> block(1_MiB);
    std::uint64_t hash = plan.hash;
    for (const std::filesystem::path& path : {plan.map, plan.style_file}) {
        if (path.empty()) continue;
        std::ifstream file{path, std::ios::binary};
        while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
            hash = XXH3_64bits_withSeed(block.data(), file.gcount(), hash);
        }
        if (!file.eof()) plan.place.refuse_as(ErrorCode::io, path.native(), ": could not be read to its end");
    }
    return hash;
}

}  // namespace

IncludedCity include_city(const CityPlan& plan, unsigned workers) {
    city::Description description = plan.generated
                                        ? city::generate_city(*plan.generated)
                                        : plan.place.check(read_osm(plan.map, {.bbox = plan.bbox, .workers = workers}));
    IncludedCity city{.ground = description.ground, .hash = hash_of(plan)};
    city.source = city::build_city(std::move(description), plan.style);
    return city;
}

}  // namespace sprawl::import::authoring
