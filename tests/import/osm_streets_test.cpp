// Roads, and the points along them.
#include "city/built_city.h"
#include "map_fixture.h"

#include <sprawl/import/osm/plane.h>

namespace sprawl::import::test {
namespace {

using city::FeatureKind;
using city::RoadClass;

class OsmStreets : public OsmTest {
protected:
    city::Road lone(const std::string& tags) {
        map_ = MapText{};
        map_.way({{0, 0}, {100, 0}}, tags);
        read();
        return city_.roads.at(0);
    }
};

TEST_F(OsmStreets, Classes) {
    EXPECT_EQ(lone("highway=motorway_link").road_class, RoadClass::motorway);
    EXPECT_EQ(lone("highway=unclassified").road_class, RoadClass::residential);
    EXPECT_EQ(lone("highway=footway|footway=sidewalk").road_class, RoadClass::sidewalk);
    EXPECT_EQ(lone("highway=cycleway|cycleway=crossing").road_class, RoadClass::crossing);
    EXPECT_EQ(lone("railway=rail").road_class, RoadClass::railway);
}

TEST_F(OsmStreets, SpeedLimitsAreInKilometresAnHour) {
    EXPECT_EQ(lone("highway=primary|maxspeed=60").speed_limit, 60);
    EXPECT_EQ(lone("highway=primary|maxspeed=25 mph").speed_limit, 40);
    for (const std::string odd : {"none", "DE:urban", "mph", "-5", "900"})
        EXPECT_EQ(lone("highway=primary|maxspeed=" + odd).speed_limit, 0) << odd;
}

TEST_F(OsmStreets, WidthComesFromTheTagOrFromLanesAndParking) {
    EXPECT_FLOAT_EQ(lone("highway=primary|lanes=4|width=40'").width, 12.192f);
    EXPECT_FLOAT_EQ(lone("highway=primary|lanes=3").width, 3 * 3.25f + 2 * 2.2f);
    EXPECT_FLOAT_EQ(lone("highway=primary|lanes=3|parking:left=no").width, 3 * 3.25f + 2.2f);
    EXPECT_FLOAT_EQ(lone("highway=primary|lanes=3|parking:lane:both=no_stopping").width, 3 * 3.25f);
    EXPECT_EQ(lone("highway=primary|width=6").lanes, 2);
    EXPECT_EQ(lone("highway=residential|lanes=lots").lanes, 2);
    EXPECT_MENTIONS(log_, "unusable lanes");
}

TEST_F(OsmStreets, OneWayRoadsRunInTheirDirection) {
    EXPECT_TRUE(lone("highway=tertiary|junction=roundabout").one_way);
    EXPECT_FALSE(lone("highway=motorway|oneway=no").one_way);
    const city::Road backwards = lone("highway=residential|oneway=-1");
    EXPECT_TRUE(backwards.one_way);
    EXPECT_GT(backwards.line.front().position.x, backwards.line.back().position.x);
}

TEST_F(OsmStreets, ANameThatNoFontHasIsGivenInEnglishOrNotAtAll) {
    EXPECT_EQ(lone("highway=primary|name=רחוב הרצל|name:en=Herzl Street").name, "רחוב הרצל");
    EXPECT_EQ(log_, "");
    map_.way({{0, 20}, {100, 20}}, "highway=primary|name=中央通り|name:en=Chuo-dori");
    map_.way({{0, 40}, {100, 40}}, "highway=primary|name=Route 晴海");
    map_.node({0, 60}, "shop=books|name=書店|name:en=Books");
    read();
    EXPECT_EQ(city_.roads.at(1).name, "Chuo-dori");
    EXPECT_EQ(city_.roads.at(2).name, "");
    EXPECT_EQ(city_.features.at(0).name, "Books");
    EXPECT_TRUE(city_.lettering.empty());
    EXPECT_EQ(std::ranges::count(log_, '\n'), 1);
    EXPECT_MENTIONS(log_, "names that no font has");
}

TEST_F(OsmStreets, AShopsNameInAnotherScriptIsCutFromTheFont) {
    map_.way({{-50, 0}, {50, 0}}, "highway=residential");
    const std::string shop = "way/" + std::to_string(map_.box({-4, 10}, {8, 10}, "building=retail|height=9"));
    map_.node({1, 12}, "shop=books|name=םו");
    read();
    // From the left: a bare stem, and then a closed box.
    const std::vector<city::Polygon>& letters = city_.lettering.at("םו");
    ASSERT_EQ(letters.size(), 2);
    const auto box = std::ranges::find_if(letters, [](const auto& letter) { return letter.holes.size() == 1; });
    EXPECT_GT(osm::bounds_of(box->outer).min.x, osm::bounds_of(letters).min.x + 10);

    const city::test::BuiltCity built{city_};
    const double ink = built.area([&](const city::test::Face& face) {
        return face.kind == format::SurfaceKind::prop && face.source == shop && normalize(face.vector_area()).z > 0.99f;
    });
    EXPECT_GT(ink, 0.1);
    EXPECT_LT(ink, 0.5);
}

TEST_F(OsmStreets, RoadsShareJunctionsAndPartAtMissingNodes) {
    map_.way({{0, 0}, {50, 0}, {100, 0}, {150, 0}, {200, 0}}, "highway=residential");
    map_.way({{50, 0}, {50, 50}}, "highway=residential");
    map_.way({{0, 90}, {50, 90}}, "highway=proposed");
    map_.leave_out({100, 0});
    read();
    ASSERT_EQ(city_.roads.size(), 3);
    EXPECT_EQ(city_.roads[0].line.size(), 2);
    EXPECT_EQ(city_.roads[0].line.back().id, city_.roads[2].line.front().id);
}

TEST_F(OsmStreets, Points) {
    map_.node({0, 0}, "natural=tree|height=12");
    map_.node({1, 0}, "highway=street_lamp");
    map_.node({2, 0}, "highway=crossing");
    map_.node({3, 0}, "highway=traffic_signals");
    map_.node({4, 0}, "amenity=cafe|name=Кафе");
    map_.node({5, 0}, "shop=bakery");
    map_.node({6, 0}, "highway=crossing|crossing=unmarked");
    map_.node({7, 0}, "shop=kiosk|name=Below|level=-1");
    read();
    std::vector<FeatureKind> kinds;
    for (const city::Feature& feature : city_.features) kinds.push_back(feature.kind);
    EXPECT_EQ(kinds, (std::vector{FeatureKind::tree, FeatureKind::lamp, FeatureKind::crossing,
                                  FeatureKind::traffic_signal, FeatureKind::shop}));
    EXPECT_EQ(city_.features.front().height, 12);
    EXPECT_EQ(city_.features.back().name, "Кафе");
}

TEST_F(OsmStreets, ATreeRowIsPlantedEvenly) {
    map_.way({{0, 0}, {20, 0}, {20, 20}}, "natural=tree_row");
    read();
    const Place expected[] = {{0, 0}, {8, 0}, {16, 0}, {20, 4}, {20, 12}, {20, 20}};
    ASSERT_EQ(city_.features.size(), std::size(expected));
    for (std::size_t index = 0; index < std::size(expected); ++index) {
        EXPECT_LT(osm::distance(city_.features[index].position, in_world(expected[index])), 0.03);
    }
}

}  // namespace
}  // namespace sprawl::import::test
