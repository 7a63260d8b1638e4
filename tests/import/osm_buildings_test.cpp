#include "map_fixture.h"

#include <sprawl/import/osm/plane.h>

namespace sprawl::import::test {
namespace {

class OsmBuildings : public OsmTest {
protected:
    city::Building lone(const std::string& tags) {
        map_ = MapText{};
        map_.box({0, 0}, {20, 10}, tags);
        read();
        return city_.buildings.at(0);
    }
    double area(std::size_t index) const { return osm::area_of(city_.buildings.at(index).outline); }
};

TEST_F(OsmBuildings, HeightWinsOverLevels) {
    EXPECT_FLOAT_EQ(lone("building=yes|height=72 ft|building:levels=2").massing.height, 21.9456f);
    EXPECT_EQ(lone("building=yes|building:levels=2;3").massing.height, 9);
    EXPECT_EQ(lone("building=yes|building:levels=4|building:min_level=1").massing.min_height, 3);
    EXPECT_EQ(lone("building=yes|height=40|building:levels=10|building:min_level=2").massing.min_height, 8);
    EXPECT_EQ(lone("building=garage").massing.height, 3);
    EXPECT_EQ(lone("building=bridge").massing.min_height, 5);
    EXPECT_LT(lone("building=yes|height=10|min_height=12").massing.min_height, 10);
    EXPECT_EQ(log_, "");
}

TEST_F(OsmBuildings, NoLevelsLeaveOnlyTheRoof) {
    const std::string roof = "building=yes|building:levels=0|roof:shape=gabled";
    EXPECT_EQ(lone(roof + "|roof:height=3").massing.height, 3);
    EXPECT_EQ(lone(roof).massing.height, 3);
    EXPECT_EQ(lone(roof + "|roof:height=8|min_height=5").massing.height, 13);
    EXPECT_EQ(lone("building=house|building:levels=0").massing.height, 7);
}

TEST_F(OsmBuildings, APartThatIsARoofHasNoWalls) {
    map_.box({0, 0}, {40, 40}, "building=yes|height=8");
    map_.box({1, 1}, {5, 5}, "building:part=roof");
    map_.box({11, 1}, {5, 5}, "building:part=roof|roof:shape=gabled|roof:height=2");
    map_.box({21, 1}, {5, 5}, "building:part=roof|height=5");
    map_.box({50, 0}, {40, 40}, "building=yes|height=45");
    map_.box({51, 1}, {5, 5}, "building:part=roof|name=Terrace");
    read();
    const std::vector<city::BuildingPart>& parts = city_.buildings.at(0).parts;
    EXPECT_FLOAT_EQ(parts.at(0).massing.min_height, 7.6f);
    EXPECT_FLOAT_EQ(parts.at(1).massing.min_height, 6);
    EXPECT_FLOAT_EQ(parts.at(2).massing.min_height, 4.6f);
    EXPECT_EQ(city_.buildings.at(1).parts.at(0).massing.min_height, 0);
}

TEST_F(OsmBuildings, AWarningQuotesWholeCharacters) {
    lone("building=yes|height=xпримерно двадцать два метра в высоту");
    EXPECT_MENTIONS(log_, "\"xпримерно двадцать дв\" on way/5");
    lone("building=yes|height=xyпримерно двадцать два метра в высоту");
    EXPECT_MENTIONS(log_, "\"xyпримерно двадцать дв\" on way/5");
}

TEST_F(OsmBuildings, NonsenseFallsBackWithAWarning) {
    EXPECT_EQ(lone("building=yes|height=tall|building:levels=5").massing.height, 15);
    EXPECT_MENTIONS(log_, "unusable height: \"tall\" on way/5");
    EXPECT_EQ(lone("building=house|height=99999").massing.height, 7);
    EXPECT_EQ(lone("building=house|height=-5").massing.height, 7);
}

TEST_F(OsmBuildings, RoofsAndLooks) {
    const city::Building building = lone(
        "building=yes|amenity=place_of_worship|name=Собор|building:levels=2|roof:shape=gabled|roof:angle=45|"
        "roof:direction=E|roof:colour=#102030|building:colour=white|building:material=limestone");
    EXPECT_EQ(building.name, "Собор");
    EXPECT_EQ(building.use, city::BuildingUse::worship);
    EXPECT_EQ(building.massing.roof.shape, city::RoofShape::gabled);
    EXPECT_NEAR(building.massing.roof.height, 5, 0.02);
    EXPECT_NEAR(building.massing.height, 11, 0.02);
    EXPECT_EQ(building.massing.roof.direction, 90);
    EXPECT_EQ(building.appearance.material, city::WallMaterial::stone);
    EXPECT_EQ(building.appearance.colour.value().blue, 255);
    EXPECT_EQ(building.appearance.roof_colour.value().green, 0x20);
    const city::Colour tiles = lone("building=yes|roof:material=roof_tiles").appearance.roof_colour.value();
    EXPECT_GT(tiles.red, 2 * tiles.blue);
    EXPECT_EQ(lone("building=roof").use, city::BuildingUse::canopy);
}

TEST_F(OsmBuildings, AnUntaggedBuildingFollowsItsNeighbours) {
    map_.box({0, 0}, {20, 20}, "building=yes");
    map_.box({25, 0}, {20, 20}, "building=yes|height=18");
    map_.box({0, 25}, {20, 20}, "building=yes|height=21");
    map_.box({25, 25}, {20, 20}, "building=yes|height=90");
    map_.box({900, 0}, {20, 20}, "building=yes");
    read();
    EXPECT_EQ(city_.buildings.at(0).massing.height, 21);
    EXPECT_EQ(city_.buildings.at(4).massing.height, 9);
}

TEST_F(OsmBuildings, WhatIsNoBuildingOrUndergroundIsLeftOut) {
    map_.box({0, 0}, {9, 9}, "building=no");
    map_.box({10, 0}, {9, 9}, "building=train_station|location=underground|height=8");
    map_.box({20, 0}, {9, 9}, "building=yes|layer=-1");
    map_.box({30, 0}, {9, 9}, "building=yes|layer=-1|height=6|name=Under the viaduct");
    read();
    ASSERT_EQ(city_.buildings.size(), 1);
    EXPECT_EQ(city_.buildings[0].name, "Under the viaduct");
}

TEST_F(OsmBuildings, AGarageInTheBasementDoesNotBuryItsBuilding) {
    EXPECT_EQ(lone("building=apartments|building:levels=8|parking=underground").massing.height, 24);
    EXPECT_EQ(lone("building=yes|height=25|parking=underground").massing.height, 25);
    EXPECT_EQ(lone("building=house|parking=underground").massing.height, 7);
    map_.box({30, 0}, {9, 9}, "building=yes|amenity=parking|parking=underground");
    map_.box({40, 0}, {9, 9}, "building=parking|parking=underground|building:levels=2");
    read();
    EXPECT_EQ(city_.buildings.size(), 1);
}

TEST_F(OsmBuildings, AStrayPartDoesNotTakeItsBuildingAway) {
    map_.town({0, 0});
    const std::int64_t outline = map_.box({0, -30}, {10, 10}, "building=yes");
    const std::int64_t stray = map_.box({30'000, 0}, {5, 5}, "building:part=yes");
    map_.relation({{outline, "outline"}, {stray, "part"}}, "type=building");
    read();
    EXPECT_EQ(city_.buildings.size(), 61);
    ASSERT_EQ(city_.facts.skipped.size(), 1);
    EXPECT_EQ(city_.facts.skipped[0].source, "way/" + std::to_string(stray));
}

TEST_F(OsmBuildings, PartsJoinTheirOutline) {
    const std::int64_t outline = map_.box({0, 0}, {40, 40}, "building=yes|height=10");
    map_.box({5, 5}, {10, 10}, "building:part=yes|height=50|min_height=10");
    const std::int64_t overhang = map_.box({41, 0}, {5, 5}, "building:part=yes");
    map_.relation({{outline, "outline"}, {overhang, "part"}}, "type=building");
    map_.box({100, 0}, {5, 5}, "building:part=yes|height=4");
    read();
    ASSERT_EQ(city_.buildings.size(), 2);
    ASSERT_EQ(city_.buildings[0].parts.size(), 2);
    EXPECT_EQ(city_.buildings[0].massing.height, 10);
    EXPECT_EQ(city_.buildings[0].parts[0].massing.min_height, 10);
    EXPECT_EQ(city_.buildings[0].parts[1].massing.height, 10);
    EXPECT_TRUE(city_.buildings[1].outline.empty());
    EXPECT_EQ(city_.buildings[1].parts.at(0).massing.height, 4);
}

TEST_F(OsmBuildings, TheStripRoundAModelledTowerStaysLow) {
    map_.box({0, 0}, {40, 40}, "building=yes|height=400");
    map_.box({1, 1}, {38, 38}, "building:part=yes|height=20");
    map_.box({15, 15}, {10, 10}, "building:part=yes|height=400");
    read();
    EXPECT_EQ(city_.buildings.at(0).massing.height, 20);
}

TEST_F(OsmBuildings, MultipolygonsJoinTheirWaysWhateverTheRoles) {
    const std::int64_t south = map_.way({{0, 30}, {0, 0}, {30, 0}});
    const std::int64_t north = map_.way({{0, 30}, {30, 30}, {30, 0}});
    const std::int64_t court = map_.box({5, 5}, {20, 20});
    const std::int64_t well = map_.box({10, 10}, {5, 5});
    map_.relation({{court, "outer"}, {south, ""}, {well, "inner"}, {north, "outer"}, {court, "inner"}},
                  "type=multipolygon|building=yes");
    read();
    EXPECT_EQ(city_.buildings.at(0).outline.size(), 2);
    EXPECT_NEAR(area(0), 900 - 400 + 25, 1);
}

TEST_F(OsmBuildings, TagsOnTheOuterWayMakeOneBuildingWithItsCourtyard) {
    for (const char* tags : {"type=multipolygon", "type=multipolygon|building=yes"}) {
        map_ = MapText{};
        const std::int64_t outer = map_.box({0, 0}, {30, 30}, "building=yes");
        map_.relation({{outer, "outer"}, {map_.box({10, 10}, {10, 10}), "inner"}}, tags);
        read();
        EXPECT_EQ(city_.buildings.size(), 1);
        EXPECT_NEAR(area(0), 800, 1);
    }
}

TEST_F(OsmBuildings, OuterWaysThatDifferKeepTheirTagsAndTheirCourtyards) {
    for (const std::string tags : {"type=multipolygon", "type=multipolygon|building=yes"}) {
        map_ = MapText{};
        const std::int64_t low = map_.box({0, 0}, {20, 20}, "building=yes|height=6");
        const std::int64_t tall = map_.box({30, 0}, {30, 30}, "building=yes|height=60");
        map_.relation({{low, "outer"}, {tall, "outer"}, {map_.box({40, 10}, {10, 10}), "inner"}},
                      tags + "|tourism=hotel");
        read();
        ASSERT_EQ(city_.buildings.size(), 2);
        EXPECT_EQ(city_.buildings[0].massing.height, 6);
        EXPECT_EQ(city_.buildings[1].massing.height, 60);
        EXPECT_EQ(city_.buildings[1].use, city::BuildingUse::hotel);
        EXPECT_NEAR(area(0), 400, 1);
        EXPECT_NEAR(area(1), 800, 1);
        EXPECT_TRUE(city_.facts.skipped.empty());
    }
}

TEST_F(OsmBuildings, AnOuterWayGivesTheTagsThatItsRelationLacks) {
    map_.relation({{map_.box({0, 0}, {20, 20}, "building=yes|height=60|name=Old"), "outer"}},
                  "type=multipolygon|building=yes|name=New");
    read();
    ASSERT_EQ(city_.buildings.size(), 1);
    EXPECT_EQ(city_.buildings[0].massing.height, 60);
    EXPECT_EQ(city_.buildings[0].name, "New");
}

TEST_F(OsmBuildings, AWholeWayOutlivesARelationThatIsCutOff) {
    const std::int64_t whole = map_.box({0, 0}, {10, 10}, "building=yes|height=50");
    const std::int64_t cut = map_.relation({{whole, "outer"}, {999, "outer"}}, "type=multipolygon|building=yes");
    read();
    EXPECT_EQ(city_.buildings.at(0).massing.height, 50);
    EXPECT_EQ(city_.facts.skipped.at(0).source, "relation/" + std::to_string(cut));
}

TEST_F(OsmBuildings, AnInnerWayIsABuildingUnlessItOnlyRepeatsTheOuter) {
    const std::int64_t outer = map_.box({0, 0}, {40, 40}, "building=yes|height=20");
    const std::int64_t hall = map_.box({5, 5}, {10, 10}, "building=yes|height=5");
    const std::int64_t court = map_.box({20, 20}, {10, 10}, "building=yes");
    map_.relation({{outer, "outer"}, {hall, "inner"}, {court, "inner"}}, "type=multipolygon|height=99");
    read();
    ASSERT_EQ(city_.buildings.size(), 2);
    EXPECT_NEAR(area(0), 1400, 1);
    EXPECT_EQ(city_.buildings[0].massing.height, 20);
    EXPECT_EQ(city_.buildings[1].massing.height, 5);
}

TEST_F(OsmBuildings, BadOutlinesAreRepairedOrListed) {
    map_.way({{0, 0}, {10, 10}, {10, 0}, {0, 10}, {0, 0}}, "building=yes");
    map_.way({{20, 0}, {30, 0}, {30, 10}, {20, 10}}, "building=yes");
    const std::int64_t flat = map_.way({{40, 0}, {50, 0}, {40, 0}}, "building=yes");
    const std::int64_t folded = map_.way({{40, 20}, {50, 20}, {50, 30}, {50, 20}, {40, 20}}, "building=yes");
    const std::int64_t cut = map_.box({60, 0}, {10, 10}, "building=yes");
    map_.leave_out({70, 10});
    const std::int64_t hollow = map_.relation({{999, "outer"}}, "type=multipolygon|building=yes");
    read();

    ASSERT_EQ(city_.buildings.size(), 2);
    EXPECT_NEAR(area(0), 50, 0.3);
    EXPECT_NEAR(area(1), 100, 0.3);
    std::map<std::string, std::string> skipped;
    for (const auto& [source, reason] : city_.facts.skipped) skipped[source] = reason;
    EXPECT_MENTIONS(skipped["way/" + std::to_string(flat)], "fewer than three of its corners");
    EXPECT_MENTIONS(skipped["way/" + std::to_string(folded)], "encloses nothing");
    EXPECT_MENTIONS(skipped["way/" + std::to_string(cut)], "lacks part");
    EXPECT_MENTIONS(skipped["relation/" + std::to_string(hollow)], "lacks part");
}

}  // namespace
}  // namespace sprawl::import::test
