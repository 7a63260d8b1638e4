#include "city/built_city.h"
#include "map_fixture.h"

#include <numbers>

namespace sprawl::import::test {
namespace {

using city::AreaKind;
using OsmAreas = OsmTest;

TEST_F(OsmAreas, Kinds) {
    const std::pair<const char*, std::optional<AreaKind>> cases[] = {
        {"leisure=park", AreaKind::park},
        {"natural=wood", AreaKind::wood},
        {"landuse=meadow", AreaKind::grass},
        {"leisure=pitch", AreaKind::pitch},
        {"amenity=parking", AreaKind::parking},
        {"waterway=riverbank", AreaKind::water},
        {"highway=pedestrian|area=yes", AreaKind::plaza},
        {"highway=pedestrian", std::nullopt},
        {"amenity=parking|parking=underground", std::nullopt},
        {"leisure=swimming_pool|location=roof", std::nullopt}};
    for (std::size_t index = 0; index < std::size(cases); ++index)
        map_.box({30.0 * index, 0}, {20, 20}, cases[index].first);
    read();
    for (std::size_t index = 0; index < std::size(cases); ++index) {
        EXPECT_EQ(area_at({30.0 * index + 10, 10}), cases[index].second) << cases[index].first;
    }
}

TEST_F(OsmAreas, CentreLinesAreWidened) {
    map_.way({{0, 0}, {100, 0}}, "waterway=river|width=20");
    map_.way({{50, -15}, {50, 0}}, "man_made=pier");
    map_.way({{0, 50}, {100, 50}}, "waterway=stream|tunnel=culvert");
    read();
    EXPECT_EQ(area_at({20, 9.5}), AreaKind::water);
    EXPECT_EQ(area_at({20, 10.5}), std::nullopt);
    EXPECT_EQ(area_at({51, -5}), AreaKind::plaza);
    EXPECT_EQ(area_at({20, 50}), std::nullopt);
}

TEST_F(OsmAreas, AScribbleIsSkipped) {
    // Each of its 101 sides crosses 98 others.
    std::vector<Place> star;
    for (int corner = 0; corner <= 101; ++corner) {
        const double angle = 2 * std::numbers::pi * (corner * 50 % 101) / 101;
        star.push_back({100 * std::cos(angle), 100 * std::sin(angle)});
    }
    map_.box({0, 0}, {10, 10}, "building=yes");
    for (const char* tags : {"building=yes", "leisure=park", "waterway=river", "natural=coastline", "highway=primary"})
        map_.way(star, tags);
    star.pop_back();
    map_.way(star, "natural=water");
    read();
    EXPECT_TRUE(city_.areas.empty());
    EXPECT_EQ(city_.facts.skipped.size(), 6);
    for (const auto& [source, reason] : city_.facts.skipped) EXPECT_MENTIONS(reason, "crosses itself more than 1,000");
}

TEST_F(OsmAreas, ALakeKeepsItsIslandsInsideTheBoxAndNothingOutsideIsLookedAt) {
    std::vector<std::pair<std::int64_t, std::string>> banks{{map_.box({0, 0}, {1210, 610}), "outer"}};
    for (int row = 0; row < 20; ++row) {
        for (int column = 0; column < 40; ++column)
            banks.emplace_back(map_.box({10.0 + 30 * column, 10.0 + 30 * row}, {10, 10}), "inner");
    }
    map_.relation(banks, "type=multipolygon|natural=water");
    map_.way({{5000, 0}, {5010, 0}, {5000, 0}}, "leisure=park");
    read();
    EXPECT_EQ(city_.areas.at(0).polygon.holes.size(), 800);
    EXPECT_EQ(city_.facts.skipped.size(), 1);

    const prefab::GeoOrigin low = map_.degrees({-10, -10}), high = map_.degrees({95, 65});
    read({.bbox = GeoBox{low.longitude, low.latitude, high.longitude, high.latitude}});
    EXPECT_EQ(city_.areas.at(0).polygon.holes.size(), 6);
    EXPECT_EQ(area_at({90, 60}), AreaKind::water);
    EXPECT_TRUE(city_.facts.skipped.empty());
}

TEST_F(OsmAreas, TheSeaLiesRightOfACoastThatStopsShortOfTheEdge) {
    map_.town({0, 0});
    map_.way({{200, -20}, {300, -20}}, "natural=coastline");
    map_.way({{-10, -20}, {100, -40}, {198, -20}}, "natural=coastline");
    map_.box({50, -100}, {20, 20}, "natural=coastline");
    map_.way({{-100, -200}, {-100, 300}}, "highway=primary|bridge=yes");
    map_.way({{-300, 20}, {500, 20}}, "highway=primary");
    read();
    for (const Place wet : {Place{100, -50}, {199, -25}, {250, -140}}) EXPECT_EQ(area_at(wet), AreaKind::water);
    for (const Place dry : {Place{100, -30}, {60, -90}, {140, 250}, {-120, 100}}) EXPECT_EQ(area_at(dry), std::nullopt);
}

TEST_F(OsmAreas, TheSeaRunsToTheVeryEdgeOfTheGround) {
    map_.box({0, 0}, {10.3, 10.3}, "building=yes");
    map_.way({{-50.3, -20.3}, {50.3, -20.3}}, "natural=coastline");
    map_.way({{0, 0}, {0, -60.3}}, "highway=footway");
    read();
    const city::test::BuiltCity built{city_};
    const std::vector<city::test::Hit> hits = built.probe(in_world({15, 0}).x, std::ceil(city_.bounds.max.z) - 0.01);
    EXPECT_EQ(hits.at(0).face->kind, format::SurfaceKind::water);
}

TEST_F(OsmAreas, AReversedCoastDoesNotFloodTheTown) {
    map_.town({0, 0});
    map_.way({{900, -10}, {-900, -10}}, "natural=coastline");
    read();
    EXPECT_TRUE(city_.areas.empty());
    EXPECT_MENTIONS(log_, "encloses no sea");
}

TEST_F(OsmAreas, ARiverThatTheExtractCutsOffRunsBetweenItsBanks) {
    map_.town({0, 100});
    map_.town({0, -300});
    const std::int64_t north = map_.way({{-10, 80}, {290, 60}});
    const std::int64_t south = map_.way({{-10, -90}, {150, -100}, {290, -90}});
    const std::int64_t island = map_.box({100, -10}, {30, 20});
    map_.relation({{north, "outer"}, {9999, "outer"}, {south, "outer"}, {island, "inner"}},
                  "type=multipolygon|natural=water");
    read();
    for (const Place wet : {Place{50, 0}, {-18, 0}, {298, 0}}) EXPECT_EQ(area_at(wet), AreaKind::water);
    for (const Place dry : {Place{115, 0}, {150, 90}, {150, -110}}) EXPECT_EQ(area_at(dry), std::nullopt);
}

TEST_F(OsmAreas, WaterWithOneBankTakesTheSideWithoutBuildings) {
    map_.town({0, 0});
    map_.box({0, -800}, {10, 10}, "building=yes|name=Lighthouse");
    map_.relation({{map_.way({{-500, -30}, {900, -30}}), "outer"}, {9999, "outer"}}, "type=multipolygon|natural=water");
    read();
    EXPECT_EQ(area_at({100, -400}), AreaKind::water);
    EXPECT_EQ(area_at({100, -20}), std::nullopt);
}

}  // namespace
}  // namespace sprawl::import::test
