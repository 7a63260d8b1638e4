// The projection, the origin and the bounds.
#include "map_fixture.h"

#include <sprawl/import/osm/plane.h>

namespace sprawl::import::test {
namespace {

using OsmPlace = OsmTest;

constexpr prefab::GeoOrigin kAnchors[] = {{40.75, -73.99}, {-33.87, 151.21}, {78.22, 15.63}, {-16.8, 179.9995}, {0, 0}};

TEST(Projection, AgreesWithGeodesicsAndInverts) {
    for (const prefab::GeoOrigin anchor : kAnchors) {
        const LocalProjection projection{anchor};
        for (const Place place : {Place{0, 0}, {16'000, 0}, {0, 16'000}, {-9000, -12'000}}) {
            const prefab::GeoOrigin at = MapText{anchor}.degrees(place);
            const city::Point point = projection.to_world(at.latitude, at.longitude);
            EXPECT_NEAR(point.x, place.east, 0.03);
            EXPECT_NEAR(point.z, -place.north, 0.03);
            EXPECT_NEAR(projection.to_degrees(point).latitude, at.latitude, 1e-10);
            EXPECT_NEAR(projection.to_degrees(point).longitude, at.longitude, 1e-10);
        }
    }
}

TEST_F(OsmPlace, CitiesMeasureTrueAnywhere) {
    for (const prefab::GeoOrigin anchor : kAnchors) {
        map_ = MapText{anchor};
        map_.box({-100, -20}, {200, 40}, "building=yes");
        map_.way({{-1500, -2000}, {1500, 2000}}, "highway=primary");
        read();
        EXPECT_NEAR(osm::area_of(city_.buildings.at(0).outline), 8000, 3) << anchor.latitude;
        const auto& line = city_.roads.at(0).line;
        EXPECT_NEAR(osm::distance(line.front().position, line.back().position), 5000, 0.03) << anchor.latitude;
    }
}

TEST_F(OsmPlace, StraysAndTrailingRoadsDoNotMoveOrStretchATown) {
    const std::int64_t stray = map_.box({300'000, 0}, {10, 10}, "building=yes");
    map_.town({0, 0});
    map_.way({{0, 20}, {200, 20}, {90'000, 20}}, "highway=primary");
    map_.way({{0, 50}, {-500'000, 50}}, "route=ferry");
    map_.box({-50'000, -50'000}, {100'000, 100'000}, "landuse=forest");
    read();

    EXPECT_LT(osm::distance(in_world({140, 80}), {}), 20);
    EXPECT_EQ(city_.buildings.size(), 60);
    EXPECT_NEAR(city_.bounds.max.x, in_world({280 + 150, 0}).x + 0.5, 0.6);
    EXPECT_NEAR(city_.roads.at(0).line.back().position.x, city_.bounds.max.x, 1e-6);
    EXPECT_NEAR(osm::area_of(city_.areas.at(0).polygon), (280 + 150 + 20 + 1) * (160 + 2 * 20 + 1), 100);
    EXPECT_EQ(city_.facts.skipped.at(0).source, "way/" + std::to_string(stray));
    EXPECT_MENTIONS(log_, "beyond the world's limit");
    EXPECT_MENTIONS(log_, "beyond the built area");
}

TEST_F(OsmPlace, NothingPassesTheWorldsLimit) {
    map_.box({0, 0}, {10, 10}, "building=yes");
    map_.way({{-40'000, 30}, {40'000, 30}}, "highway=motorway");
    read();
    EXPECT_EQ(city_.bounds.max.x, 16'300);
    EXPECT_NEAR(city_.roads.at(0).line.front().position.x, -16'300, 1e-6);
}

TEST_F(OsmPlace, ABoxChoosesInstead) {
    map_ = MapText{{-16.8, 179.9995}};
    map_.town({0, 0});
    map_.way({{0, 20}, {50, 20}, {50, 500}, {80, 500}, {80, 20}, {200, 20}}, "highway=primary");
    const prefab::GeoOrigin low = map_.degrees({20, -10});
    const prefab::GeoOrigin high = map_.degrees({110, 50});
    ASSERT_GT(low.longitude, high.longitude);
    read({.bbox = GeoBox{low.longitude, low.latitude, high.longitude, high.latitude}});

    EXPECT_EQ(city_.buildings.size(), 6);
    EXPECT_NEAR(city_.bounds.min.x, -45, 1);
    EXPECT_NEAR(city_.bounds.max.z, 30, 1);
    ASSERT_EQ(city_.roads.size(), 2);
    EXPECT_NE(city_.roads[0].line.back().id, city_.roads[1].line.front().id);
    EXPECT_EQ(log_, "");
}

TEST_F(OsmPlace, BadBoxesAreRefused) {
    map_.town({0, 0});
    const auto refusal = [&](GeoBox box) { return message_of(read_path(write("a.osm", map_.text()), {.bbox = box})); };
    EXPECT_MENTIONS(refusal({11, 49, 12, 48}), "is not west,south,east,north");
    EXPECT_MENTIONS(refusal({11, 48, NAN, 49}), "is not west,south,east,north");
    EXPECT_MENTIONS(refusal({48.09, 11.49, 48.11, 11.51}),
                    "nothing lies inside the box; the map is round longitude 11.5");
}

}  // namespace
}  // namespace sprawl::import::test
