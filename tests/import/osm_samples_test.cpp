// Real extracts, and the multipolygon cases of osm-testdata.
#include "map_fixture.h"

#include <sprawl/import/osm/file_formats.h>
#include <sprawl/import/osm/map.h>

#include <geos_c.h>
#include <nlohmann/json.hpp>

namespace sprawl::import::test {
namespace {

class OsmSamples : public OsmTest {
protected:
    void SetUp() override {
        OsmTest::SetUp();
        if (!sample_data()) GTEST_SKIP() << "SPRAWL_SAMPLE_DATA is not set";
    }
    city::Description sample(const char* name, unsigned workers = 1) {
        return value_of(read_path(*sample_data() / "osm" / name, {.workers = workers}));
    }
};

TEST_F(OsmSamples, MidtownHasItsSpireAndItsRivers) {
    city_ = sample("new-york-midtown.osm.pbf", 2);
    const auto empire_state = std::ranges::find(city_.buildings, "way/34633854", &city::Building::source);
    ASSERT_NE(empire_state, city_.buildings.end());
    map_ = MapText{{40.74842, -73.98567}};
    EXPECT_TRUE(std::ranges::any_of(empire_state->parts, [&](const city::BuildingPart& part) {
        return part.massing.height > 380 && osm::contains(part.polygon, in_world({}));
    }));
    EXPECT_LT(empire_state->massing.height, 30);
    EXPECT_EQ(area_at({-2100, 900}), city::AreaKind::water) << "the Hudson";
    EXPECT_EQ(area_at({1600, -800}), city::AreaKind::water) << "the East River";
    EXPECT_NE(area_at({}), city::AreaKind::water);
}

TEST_F(OsmSamples, FormatAndWorkersChangeNothing) {
    EXPECT_EQ(summary_of(sample("berlin-mitte.osm.gz")), summary_of(sample("berlin-mitte.osm.bz2")));
    EXPECT_EQ(summary_of(sample("helsinki-centre.osm.pbf", 1)), summary_of(sample("helsinki-centre.osm.pbf", 3)));
}

// The share of the expected area on which the two disagree.
double disagreement(const std::vector<city::Polygon>& found, const std::string& expected_text,
                    LocalProjection projection) {
    const auto ring_text = [&](city::Ring ring) {
        ring.push_back(ring.front());
        std::string text;
        for (const city::Point point : ring) {
            text += Text<80>{text.empty() ? "(" : ",", point.x, " ", point.z}.view();
        }
        return text + ")";
    };
    std::string text;
    for (const city::Polygon& polygon : found) {
        text += (text.empty() ? "MULTIPOLYGON((" : ",(") + ring_text(polygon.outer);
        for (const city::Ring& hole : polygon.holes) text += "," + ring_text(hole);
        text += ")";
    }
    if (text.empty()) return 1;

    initGEOS(nullptr, nullptr);
    using Geometry = std::unique_ptr<GEOSGeometry, decltype(&GEOSGeom_destroy)>;
    const auto own = [](GEOSGeometry* geometry) { return Geometry{geometry, GEOSGeom_destroy}; };
    const auto project = [](double* x, double* y, void* context) {
        const city::Point point = static_cast<LocalProjection*>(context)->to_world(*y, *x);
        *x = point.x;
        *y = point.z;
        return 1;
    };
    const Geometry projected =
        own(GEOSGeom_transformXY(own(GEOSGeomFromWKT(expected_text.c_str())).get(), project, &projection));
    const Geometry expected = own(GEOSMakeValid(projected.get()));
    const Geometry ours = own(GEOSGeomFromWKT((text + ")").c_str()));
    if (GEOSisValid(ours.get()) != 1) return 1;
    const Geometry difference = own(GEOSSymDifference(ours.get(), expected.get()));
    double whole = 0;
    double wrong = 0;
    GEOSArea(expected.get(), &whole);
    GEOSArea(difference.get(), &wrong);
    return wrong / whole;
}

TEST_F(OsmSamples, MultipolygonsMatchTheTestGrid) {
    const std::filesystem::path grid = *sample_data() / "osm/testdata-grid";
    osm::Extract extract;
    Warnings warnings;
    osm::read_xml(grid / "all.osm", osm::read_plain_or_gzip, extract, warnings);
    extract.settle();
    const LocalProjection projection{{1.5, 8}};
    const osm::Map map{extract, projection};

    int compared = 0;
    for (const auto& test : nlohmann::json::parse(sprawl::test::read_file(grid / "tests.json"))) {
        if (!test.contains("areas")) continue;
        // Besides the "default" answer, an invalid case may give the area that a repair should find.
        for (const auto& [variant, areas] : test["areas"].items()) {
            for (const auto& area : areas) {
                if (area["wkt"] == "INVALID") continue;
                const auto id = area["from_id"].get<osm::Id>();
                osm::Shape shape{.way = area["from_type"] == "way" ? extract.find_way(id) : nullptr};
                if (shape.way == nullptr) {
                    shape.borders =
                        osm::borders_of(*std::ranges::find(extract.relations, id, &osm::Object::id), extract);
                }
                const auto found = osm::fill(map.outline(shape), "", warnings);
                EXPECT_LT(disagreement(found, area["wkt"], projection), 1e-3) << test["test_id"] << ' ' << variant;
                ++compared;
            }
        }
    }
    EXPECT_EQ(compared, 97);
}

}  // namespace
}  // namespace sprawl::import::test
