#include "built_city.h"

#include <sprawl/import/osm.h>

#include <gtest/gtest.h>

namespace sprawl::city::test {
namespace {

TEST(Samples, RealCitiesAreBuiltWholeWithNoGapInTheGround) {
    const char* data = std::getenv("SPRAWL_SAMPLE_DATA");
    if (data == nullptr) GTEST_SKIP() << "SPRAWL_SAMPLE_DATA is not set";
    for (const char* name : {"berlin-mitte.osm.gz", "berlin-neukoelln.osm", "helsinki-centre.osm.pbf"}) {
        const Description description = import::read_osm(std::filesystem::path(data) / "osm" / name).value();
        const auto city = build_city(description, neon_style());
        std::size_t buildings = 0;
        for (std::size_t index = 0; index < city->prefab_count(); ++index) {
            const prefab::Prefab tile = city->build_prefab(index);
            buildings += tile.buildings;
            for (const prefab::Skipped& entry : tile.skipped) ADD_FAILURE() << entry.source << ": " << entry.reason;
        }
        EXPECT_EQ(buildings, description.buildings.size()) << name;
    }
}

}  // namespace
}  // namespace sprawl::city::test
