// Bridges, tunnels and passages, measured on the triangles that are built from a map.
#include "city/built_city.h"
#include "map_fixture.h"

#include <random>

namespace sprawl::import::test {
namespace {

using city::test::Hit;
using format::SurfaceKind;

class OsmLevels : public OsmTest {
protected:
    void build() {
        read();
        city_.dressing = 0;
        city::Style style = city::test::neon_style();
        style.backdrop_km = 0;
        built_.emplace(city_, 0, style);
    }

    [[nodiscard]] std::vector<Hit> probe(Place place) const {
        const city::Point point = in_world(place);
        return built_->probe(point.x + 0.013, point.z + 0.017);
    }

    /// The height of the ways' asphalt, and how much room there is over it.
    [[nodiscard]] std::pair<double, double> floor_at(Place place, std::span<const std::int64_t> ways) const {
        const std::vector<Hit> hits = probe(place);
        const auto floor = std::ranges::find_last_if(hits, [&](const Hit& hit) {
            return hit.face->pattern == format::Pattern::asphalt &&
                   std::ranges::any_of(ways, [&](auto id) { return hit.face->source == "way/" + std::to_string(id); });
        });
        if (floor.empty())
            throw std::runtime_error{"no road at " + std::to_string(place.east) + "," + std::to_string(place.north)};
        constexpr double kPaint = 0.05;
        double room = INFINITY;
        for (const Hit& hit : hits) room = hit.y > floor[0].y + kPaint ? hit.y - floor[0].y : room;
        return {floor[0].y, room};
    }

    /// A road from ground to ground, with no step in it and nothing low over it.
    void expect_drivable(Place from, Place to, const std::vector<std::int64_t>& ways, double grade = 0.085) const {
        constexpr double kStride = 2;
        const double length = std::hypot(to.east - from.east, to.north - from.north);
        double last = 0;
        for (double gone = 0; gone < length; gone += kStride) {
            const auto [y, room] = floor_at(
                {std::lerp(from.east, to.east, gone / length), std::lerp(from.north, to.north, gone / length)}, ways);
            ASSERT_NEAR(y, std::exchange(last, y), grade * kStride + 0.02) << gone << " m along";
            ASSERT_GE(room, 4.5) << gone << " m along";
        }
        EXPECT_NEAR(last, 0, 0.02);
    }

    /// From west to east, with a middle stretch that has more tags.
    std::vector<std::int64_t> three_ways(double half_middle, const std::string& tags, const std::string& middle,
                                         double north = 0) {
        return {map_.way({{-200, north}, {-half_middle, north}}, tags),
                map_.way({{-half_middle, north}, {half_middle, north}}, tags + "|" + middle),
                map_.way({{half_middle, north}, {200, north}}, tags)};
    }

    std::optional<city::test::BuiltCity> built_;
};

const std::string kAvenue = "highway=secondary|width=8";

TEST_F(OsmLevels, AShortBridgeBorrowsItsRampsFromTheRoadsThatLeadToIt) {
    const auto over = three_ways(12, kAvenue, "bridge=yes|layer=1");
    const auto under = map_.way({{-30, -100}, {30, 100}}, kAvenue);
    build();
    for (const double lane : {-3.0, 3.0}) {
        expect_drivable({-190, lane}, {190, lane}, over);
        expect_drivable({-27 + lane, -90}, {27 + lane, 90}, {under});
    }
    EXPECT_NEAR(floor_at({0, 1}, {&under, 1}).first, 0, 0.02);
    // No junction: the only points of the network near the crossing are on the deck.
    for (const Metres3& point : built_->source->roads().points) {
        const city::Point middle = in_world({});
        EXPECT_TRUE(std::hypot(point.x - middle.x, point.z - middle.z) > 10 || point.y > 5);
    }
    EXPECT_EQ(log_, "");
}

TEST_F(OsmLevels, LayersStackWithOrWithoutABridgeTag) {
    const auto top = three_ways(20, kAvenue, "bridge=yes|layer=2");
    const auto middle = map_.way({{0, -150}, {0, 150}}, kAvenue + "|layer=1");
    const auto bottom = map_.way({{-80, -80}, {80, 80}}, kAvenue);
    build();
    expect_drivable({-195, 2}, {195, 2}, top);
    expect_drivable({2, -140}, {2, 140}, {middle});
    expect_drivable({-70, -68}, {68, 70}, {bottom});
    EXPECT_GT(floor_at({1, 1}, top).first, 11);
}

TEST_F(OsmLevels, TwoBridgesOrTwoTunnelsNeverCrossAtOneHeight) {
    // The second is the farther from the ground.
    const std::pair<std::string, std::string> cases[] = {{"bridge=yes", "bridge=yes|layer=1"},
                                                         {"tunnel=yes", "tunnel=yes|layer=-1"},
                                                         {"bridge=yes|layer=1", "bridge=yes|layer=1"},
                                                         {"tunnel=yes", "tunnel=yes"}};
    for (const auto& [near, far] : cases) {
        SCOPED_TRACE(far);
        map_ = MapText{};
        const auto from_south = [&] {
            return std::vector{map_.way({{0, -200}, {0, -50}}, kAvenue),
                               map_.way({{0, -50}, {0, 50}}, kAvenue + "|" + far),
                               map_.way({{0, 50}, {0, 200}}, kAvenue)};
        };
        // The layer counts for more than the order of ids.
        std::vector<std::int64_t> second = near != far ? from_south() : std::vector<std::int64_t>{};
        const auto first = three_ways(50, kAvenue, near);
        if (near == far) second = from_south();
        build();
        expect_drivable({-198, 2}, {198, 2}, first);
        expect_drivable({2, -198}, {2, 198}, second, 0.13);
        EXPECT_GT(std::abs(floor_at({2, 2}, second).first), std::abs(floor_at({2, 2}, first).first) + 4.5);
        EXPECT_EQ(log_, "");
    }
}

TEST_F(OsmLevels, ARampGrowsSteeperToSpareAJunction) {
    const std::vector over{map_.way({{-200, 0}, {-75, 0}, {-12, 0}}, kAvenue),
                           map_.way({{-12, 0}, {12, 0}}, kAvenue + "|bridge=yes"),
                           map_.way({{12, 0}, {200, 0}}, kAvenue)};
    const auto side = map_.way({{-75, -50}, {-75, 0}, {-75, 50}}, kAvenue);
    const auto under = map_.way({{0, -50}, {0, 50}}, kAvenue);
    build();
    expect_drivable({-190, 2}, {190, 2}, {over[0], over[1], over[2], side}, 0.13);
    expect_drivable({2, -40}, {2, 40}, {under});
    expect_drivable({-73, -40}, {-73, 40}, {over[0], side}, 0);
}

TEST_F(OsmLevels, AJunctionBesideABridgeRisesWithIt) {
    const auto over = three_ways(20, kAvenue, "bridge=yes");
    const auto side = map_.way({{-20, -150}, {-20, 0}, {-20, 150}}, kAvenue);
    const auto under = map_.way({{5, -50}, {5, 50}}, kAvenue);
    build();
    expect_drivable({-190, 2}, {190, 2}, {over[0], over[1], over[2], side}, 0.13);
    expect_drivable({-18, -140}, {-18, 140}, {over[0], over[1], side}, 0.13);
    expect_drivable({7, -40}, {7, 40}, {under});
    EXPECT_GT(floor_at({-18, 6}, {&side, 1}).first, 3);
}

TEST_F(OsmLevels, WaterFlowsUnderABridge) {
    const auto over = three_ways(30, kAvenue, "bridge=yes");
    map_.box({-25, -60}, {50, 120}, "natural=water");
    build();
    expect_drivable({-190, 2}, {190, 2}, over);
    const std::vector<Hit> hits = probe({1, 2});
    ASSERT_EQ(hits.size(), 3);
    EXPECT_EQ(hits[2].face->kind, SurfaceKind::water);
    EXPECT_GE(hits[1].y - hits[2].y, 4.5);
}

TEST_F(OsmLevels, ATunnelRunsUnderStreetsAndBuildingsFromOneCuttingToAnother) {
    const auto through = three_ways(40, kAvenue, "tunnel=yes|layer=-1");
    const auto above = map_.way({{0, -50}, {0, 50}}, kAvenue);
    map_.box({15, -10}, {15, 20}, "building=yes|height=10");
    build();
    for (const double lane : {-3.0, 3.0}) expect_drivable({-190, lane}, {190, lane}, through);
    expect_drivable({2, -40}, {2, 40}, {above}, 0);
    EXPECT_EQ(probe({-25, 2}).at(0).face->kind, SurfaceKind::ground);
    EXPECT_LT(floor_at({-25, 2}, through).first, -5);
    EXPECT_LT(probe({-60, 2}).at(0).y, -3) << "the cutting is open";
    EXPECT_TRUE(city_.buildings.at(0).parts.empty());
    EXPECT_TRUE(built_->skipped.empty());
}

TEST_F(OsmLevels, ASubwayThatSharesANodeWithAStreetStaysBelowIt) {
    map_.way({{-100, 0}, {0, 0}, {100, 0}}, "railway=subway|tunnel=yes|layer=-2");
    const auto street = map_.way({{0, -50}, {0, 0}, {0, 50}}, kAvenue);
    build();
    expect_drivable({2, -40}, {2, 40}, {street}, 0);
    EXPECT_NEAR(probe({20, 0}).back().y, -13, 0.1);
}

TEST_F(OsmLevels, CorridorsAreNotDrawn) {
    map_.way({{0, 0}, {100, 0}}, "highway=footway|tunnel=yes|indoor=yes|layer=-1");
    map_.way({{0, 20}, {100, 20}}, "highway=service|level=-2");
    build();
    for (const double north : {0, 20}) EXPECT_EQ(probe({50, north}).size(), 1);
}

TEST_F(OsmLevels, APathDipsUnderAStreetOnlyWhereItHasRoomForRamps) {
    const auto street = map_.way({{0, -50}, {0, 150}}, kAvenue);
    three_ways(15, "highway=footway", "tunnel=yes|layer=-1");
    map_.way({{-20, 100}, {-15, 100}}, "highway=footway");
    map_.way({{-15, 100}, {15, 100}}, "highway=footway|tunnel=yes|layer=-1");
    build();
    expect_drivable({2, -40}, {2, 140}, {street}, 0);
    EXPECT_NEAR(probe({2, 0}).back().y, -6.5, 0.1);
    EXPECT_LT(probe({-30, 0}).at(0).y, -2) << "the cutting is open";
    EXPECT_NEAR(probe({2, 100}).back().y, 0, 0.02);
    EXPECT_EQ(log_, "");
}

TEST_F(OsmLevels, AFootbridgeWithNoRoomForRampsIsLeftOut) {
    const auto street = map_.way({{0, -50}, {0, 50}}, kAvenue);
    for (const double east : {-7, 7}) map_.way({{east, -50}, {east, 0}, {east, 50}}, "highway=service");
    const auto path = map_.way({{-7, 0}, {7, 0}}, "highway=footway|bridge=yes");
    build();
    expect_drivable({2, -40}, {2, 40}, {street}, 0);
    EXPECT_EQ(city_.facts.skipped.at(0).source, "way/" + std::to_string(path));
}

TEST_F(OsmLevels, RailsInTheLanesOfABridgeAreNotLiftedOverIt) {
    const auto over = three_ways(40, kAvenue, "bridge=yes|layer=1");
    three_ways(40, "railway=light_rail", "bridge=yes|layer=1", 2);
    build();
    expect_drivable({-190, -2}, {190, -2}, over);
    EXPECT_LT(probe({0, 2}).at(0).y, 6.1);
}

TEST_F(OsmLevels, ATunnelIsClosedRoundABendBetweenTwoWays) {
    map_.way({{-100, 0}, {0, 0}}, kAvenue + "|tunnel=yes");
    map_.way({{0, 0}, {80, 60}}, kAvenue + "|tunnel=yes");
    build();
    // In the wedge on the outside of the bend: the ground, the roof and the floor.
    const std::vector<Hit> hits = probe({1.2, -3.6});
    ASSERT_GE(hits.size(), 3);
    EXPECT_NEAR(hits[1].y, -6.5 + city::kTunnelHeight, 0.05);
}

TEST_F(OsmLevels, PassagesAndRoofsCanBeDrivenUnder) {
    const std::pair<const char*, const char*> cases[] = {
        {"building=yes|height=15", "tunnel=building_passage"},
        {"building=yes|height=15|roof:shape=gabled|roof:height=3", "covered=yes"},
        {"building=yes|height=15", "tunnel=yes"},
        {"building:part=yes|height=15", "tunnel=building_passage|layer=-1"},
        {"building=roof|layer=1", "covered=yes"}};
    std::vector<std::vector<std::int64_t>> roads;
    for (const auto& [building, road] : cases) {
        const double north = 40.0 * static_cast<double>(roads.size());
        map_.way({{-14, north - 12}, {6, north - 12}, {14, north + 12}, {-6, north + 12}, {-14, north - 12}}, building);
        roads.push_back(three_ways(10, "highway=service", road, north));
    }
    build();
    EXPECT_EQ(built_->buildings, std::size(cases));
    for (double north = 0; const auto& ways : roads) {
        for (const double lane : {-1.8, 1.8}) expect_drivable({-30, north + lane}, {30, north + lane}, ways, 0);
        EXPECT_GT(probe({0, north}).at(0).y, north < 150 ? 12 : 5);
        north += 40;
    }
    // No wall reaches down into a lane.
    for (const city::test::Face& face : built_->faces) {
        const auto across = face.corners | std::views::transform(
                                               [&](const auto& corner) { return in_world({}).z - corner.position.z; });
        const bool is_low =
            std::ranges::any_of(face.corners, [](const auto& corner) { return corner.position.y < 4.4f; });
        for (double north = 0; north < 200 && face.kind == SurfaceKind::building && is_low; north += 40)
            ASSERT_TRUE(std::ranges::min(across) > north + 1.9 || std::ranges::max(across) < north - 1.9)
                << face.source;
    }
}

TEST_F(OsmLevels, ASlipRoadThatForksOffIsNoOverpass) {
    const auto main = map_.way({{-200, 0}, {0, 0}, {300, 0}}, kAvenue);
    map_.way({{0, 0}, {100, 6}, {300, 60}}, "highway=motorway_link|bridge=yes");
    read();
    EXPECT_EQ(log_, "");
    for (const city::Road& road : city_.roads)
        EXPECT_TRUE(road.source != "way/" + std::to_string(main) || road.lifts.empty());
}

void expect_joined_and_climbable(const city::Description& city) {
    std::map<std::int64_t, float> lifts;
    for (const city::Road& road : city.roads) {
        if (road.road_class > city::RoadClass::tertiary || (road.tunnel && road.lifts.empty())) continue;
        for (std::size_t index = 0; index < road.line.size(); ++index) {
            const float lift = road.lifts.empty() ? 0 : road.lifts[index];
            ASSERT_EQ(lifts.try_emplace(road.line[index].id, lift).first->second, lift) << road.source;
            if (index == 0 || road.lifts.empty()) continue;
            const city::Point from = road.line[index - 1].position, to = road.line[index].position;
            ASSERT_LT(std::abs(lift - road.lifts[index - 1]), 0.26 * std::hypot(to.x - from.x, to.z - from.z) + 0.5)
                << road.source;
        }
    }
    EXPECT_TRUE(std::ranges::any_of(lifts, [](const auto& vertex) { return std::abs(vertex.second) > 0.5; }));
}

TEST_F(OsmLevels, InAnyTangleRoadsMeetAtOneHeightAndCanBeClimbed) {
    constexpr const char* kLevels[] = {"|name=a",     "|name=b",  "|bridge=yes", "|bridge=yes|layer=2",
                                       "|tunnel=yes", "|layer=-2"};
    std::mt19937 random{3};
    for (int round = 0; round < 20; ++round) {
        map_ = MapText{};
        const auto place = [&] {
            return Place{70.0 * static_cast<double>(random() % 5), 70.0 * static_cast<double>(random() % 5)};
        };
        for (int way = 0; way < 12; ++way)
            map_.way({place(), place(), place()}, kAvenue + kLevels[random() % std::size(kLevels)]);
        read();
        expect_joined_and_climbable(city_);
    }
}

TEST_F(OsmLevels, SoTheyDoInRealCities) {
    if (!sample_data()) GTEST_SKIP() << "SPRAWL_SAMPLE_DATA is not set";
    for (const char* name : {"new-york-midtown.osm.pbf", "san-francisco-downtown.osm.pbf", "helsinki-centre.osm.pbf"}) {
        expect_joined_and_climbable(value_of(read_path(*sample_data() / "osm" / name)));
        EXPECT_FALSE(log_.contains("clearance")) << log_;
    }
}

}  // namespace
}  // namespace sprawl::import::test
