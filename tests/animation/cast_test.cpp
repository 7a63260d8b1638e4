#include "skinning.h"
#include "support/troupe.h"

#include <sprawl/cook/detail/clip_cook.h>
#include <sprawl/memory/report.h>

#include <gtest/gtest.h>

namespace sprawl::test {
namespace {

using cast::Activity;

WorldPosition at(float x, float z) { return translated({}, {x, -1.5f, z}); }

const std::string& city_cast() {
    static const TemporaryFolder folder;
    static const std::string path = cook_into(folder, Troupe::of_a_city());
    return path;
}

class Cast : public testing::Test {
protected:
    Cast() { scheduler->flag_jobs_longer_than({}); }

    void run(int frames = 1) {
        for (int frame = 0; frame < frames; ++frame) {
            actors.walk();
            theatre.run_frame();
        }
    }
    std::vector<scene::Instance> written() const {
        std::vector<scene::Instance> instances;
        for (const auto& [slot, instance] : changes().instances) {
            if (instance) instances.push_back(*instance);
        }
        return instances;
    }
    const scene::Changes& changes() const { return theatre.snapshot.changes; }

    /// The only person's vertices in the world, as this frame's changes have them.
    std::vector<float3> vertices() {
        if (!written().empty()) shown = written()[0];
        const auto pose = std::ranges::find(changes().poses, shown.geometry, &scene::PoseChange::pose);
        const format::Figure& figure = theatre.models.figure(std::to_underlying(pose->skin));
        std::vector<float3> places = skinned(figure, std::span{changes().joints}.subspan(pose->first_joint), 0);
        for (float3& place : places)
            place = offset_between(at(0, 0), shown.position) + rotate(shown.rotation, place * shown.scale);
        return places;
    }

    /// How fast the stillest point on the ground moves while there is one, in metres a second.
    struct Slide {
        float mean;
        float median;
    };
    Slide slide_in(int frames, const std::function<void()>& before_each = {}) {
        std::vector<float> speeds;
        std::vector<float3> before = vertices();
        for (int frame = 0; frame < frames; ++frame) {
            if (before_each) before_each();
            run();
            const std::vector<float3> now = vertices();
            float stillest = 1e9f;
            for (const auto [one, other] : std::views::zip(now, before)) {
                EXPECT_GT(one.y, -0.03f);
                if (max(one.y, other.y) < 0.005f) stillest = min(stillest, 60 * length(float2((one - other).xz)));
            }
            if (stillest < 1e9f) speeds.push_back(stillest);
            before = now;
        }
        EXPECT_GT(std::ssize(speeds), frames / 4);
        std::ranges::sort(speeds);
        return {std::ranges::fold_left(speeds, 0.0f, std::plus{}) / float(speeds.size()), speeds.at(speeds.size() / 2)};
    }

    std::optional<jobs::Scheduler> scheduler{2};
    Theatre theatre{city_cast()};
    Actors& actors = theatre.actors;
    scene::Instance shown;
};

TEST_F(Cast, FeetHoldTheGroundAtEveryGait) {
    for (const float speed : {0.4f, 1.0f, 1.35f, 1.7f, 3.0f, 4.5f, 6.5f}) {
        for (const std::uint32_t look : {1, 2, 3}) {
            theatre.cast.clear();
            actors.on_foot = {{.position = at(0, -12), .speed = speed, .look = look}};
            run();
            const Slide slide = slide_in(70);
            EXPECT_LT(slide.median, 0.005f * speed) << speed << " m/s, look " << look;
            // A runner's foot skims the ground as it lands and leaves, and those frames count too.
            EXPECT_LT(slide.mean, (speed < 2 ? 0.004f : 0.08f) * speed) << speed << " m/s, look " << look;
        }
    }
}

TEST_F(Cast, FeetHoldTheGroundInADodgeAndWhileStanding) {
    for (const Activity way : {Activity::dodge_left, Activity::dodge_right}) {
        theatre.cast.clear();
        actors.on_foot = {{.position = at(0, -8), .activity = way}};
        run();
        const auto step_aside = [&person = actors.on_foot[0], way] {
            person.position = at(
                format::dodged_after(person.activity_seconds + 1.0f / 60) * (way == Activity::dodge_left ? 1 : -1), -8);
        };
        EXPECT_LT(slide_in(52, step_aside).mean, 0.035f) << "about half a millimetre in a frame";
    }
    theatre.cast.clear();
    actors.on_foot = {{.position = at(0, -8), .look = 5}};
    run();
    EXPECT_LT(slide_in(200).mean, 0.0005f);
}

TEST_F(Cast, SomeoneFallsLiesAndGetsUp) {
    const auto height_after = [&](Activity activity, float seconds) {
        actors.on_foot = {{.position = at(0, -8), .activity = activity}};
        run();
        vertices();
        run(int(seconds * 60) - 1);
        return std::ranges::max(vertices(), {}, [](float3 point) { return point.y; }).y;
    };
    EXPECT_NEAR(height_after(Activity::upright, 0.1f), 1.8, 0.12);
    EXPECT_EQ(shown.kind, format::SurfaceKind::person);
    EXPECT_LT(height_after(Activity::fall, format::kFallSeconds + 1), 0.55);
    EXPECT_NEAR(height_after(Activity::get_up, format::kGetUpSeconds), 1.8, 0.12);
}

TEST_F(Cast, TheCookMeasuresTheSpeedThatAGaitWasMadeFor) {
    const format::Cast& cast = theatre.models.cast();
    animation::ClipCache clips{theatre.world.loader(), cast};
    for (std::uint32_t clip = 0; clip < cast.clips.size(); ++clip) {
        if (cast.clips[clip].role != format::Role::move) continue;
        load_now(clips, clip);
        EXPECT_NEAR(cook::detail::measure_speed(*clips.find(clip), {cast, cast.rigs[cast.clips[clip].rig]}) /
                        cast.clips[clip].speed,
                    1, 0.08);
    }
}

TEST_F(Cast, AStandingCrowdSharesPosesAndItsInstancesSleep) {
    for (std::uint32_t id = 0; id < 1500; ++id)
        actors.on_foot.push_back({id, at(float(id % 30), -60 - float(id) / 30), 0, 0, {}, 0, id});
    run(2);
    EXPECT_EQ(theatre.cast.counts().sharing, 1500u);
    EXPECT_EQ(theatre.cast.counts().posed, 0u);
    EXPECT_EQ(changes().poses.size(), 32u * 4) << "one for each body and way of standing";
    EXPECT_TRUE(changes().instances.empty());
}

TEST_F(Cast, TheHiddenDoNotUpdateUnlessWithinFiveMetres) {
    for (std::uint32_t id = 0; const float z : {-4.5f, -9.0f, -30.0f, 4.5f, 9.0f, 200.0f})
        actors.on_foot.push_back({id++, at(0, z), 1.57f, 1});
    run();
    EXPECT_EQ(theatre.cast.counts().posed, 4u);
    EXPECT_EQ(theatre.cast.counts().people, 5u);

    scene::CoarseDepth& depth = theatre.cast.occluders();
    depth.picture = {160, 160};
    depth.cell_pixels = 16;
    depth.row_cells = 10;
    for (const auto [wall, posed] : {std::pair{20.0f, 3u}, {2.0f, 2u}, {40.0f, 4u}}) {
        depth.farthest.assign(100, depth.camera.near_plane / wall);
        run(2);
        EXPECT_EQ(changes().poses.size(), posed);
        EXPECT_EQ(theatre.cast.counts().hidden, 5 - posed);
    }
}

TEST_F(Cast, ASensorFarAwayIsShownWhatIsBeforeIt) {
    actors.on_foot = {{0, at(2000, 9), 1.57f, 1}, {1, at(2000, -200), 1.57f, 1}};
    actors.driving = {{.position = at(2000, 150)}};
    run();
    EXPECT_EQ(theatre.cast.counts().people + theatre.cast.counts().cars, 0u);
    theatre.cast.set_view({.sensors = {{{at(2000, 0), scene::looking_along({0, 0, 1})}}}});
    run();
    EXPECT_EQ(theatre.cast.counts().people, 1u);
    EXPECT_EQ(theatre.cast.counts().posed, 1u);
    EXPECT_EQ(theatre.cast.counts().cars, 1u);
}

TEST_F(Cast, ACarHasWheelsLampsAndLightsAndSleepsWhenStill) {
    actors.driving = {{.position = at(0, -20),
                       .model = 1,
                       .steering = 0.5f,
                       .wheel_rise = {0.1f},
                       .lamps = cast::kDrivingLamps | cast::kBrakeLamps}};
    run();
    const cast::CarShape& shape = theatre.models.cars()[1];
    ASSERT_EQ(written().size(), 7u);
    EXPECT_EQ(written()[0].kind, format::SurfaceKind::vehicle);
    EXPECT_LT(distance(offset_between(at(0, -20), written()[3].position), shape.hubs[0] + float3(0, 0.1f, 0)), 1e-4);
    EXPECT_NEAR(rotate(written()[3].rotation, {0, 0, 1}).x, sin(0.5f), 1e-5);
    ASSERT_EQ(changes().lights.size(), 3u);
    EXPECT_GT(changes().lights[0].proxy->light.direction.z, 0.9);
    run();
    EXPECT_TRUE(changes().is_empty());
    EXPECT_EQ(theatre.cast.counts().sleeping_cars, 1u);

    actors.driving[0].rolled = shape.wheel_radius * radians(90.0f);
    run();
    EXPECT_TRUE(written()[6].has_moved);
    EXPECT_NEAR(rotate(written()[6].rotation, {0, 1, 0}).z, 1, 1e-5) << "the top of a wheel goes forwards";
    actors.driving[0].position = at(0, -400);
    run();
    ASSERT_EQ(written().size(), 3u);
    EXPECT_FALSE(written()[0].has_moved) << "a jump is no motion";
    EXPECT_EQ(theatre.cast.counts().lights, 0u);
}

TEST_F(Cast, ADoorSwingsAndThenSleeps) {
    actors.leaves = {{.hinge = at(0, -5)}};
    run(2);
    EXPECT_TRUE(changes().is_empty());
    actors.leaves[0].is_open = true;
    run(20);
    EXPECT_NEAR(rotate(written().at(0).rotation, {1, 0, 0}).z, -0.7, 0.1);
    run(30);
    EXPECT_TRUE(changes().is_empty());
    EXPECT_EQ(theatre.cast.counts().sleeping_doors, 1u);
}

TEST_F(Cast, AThrongRepeatsAtAnyWorkerCountAndAllocatesNothingLarge) {
    const auto play = [&](unsigned workers) {
        scheduler.reset();
        scheduler.emplace(workers).flag_jobs_longer_than({});
        theatre.cast.clear();
        theatre.cast.set_view({.weather = scene::Weather::rain});
        actors = {};
        std::mt19937 random;
        const auto within = [&](float reach) { return reach * (float(random() % 2000) / 1000 - 1); };
        for (std::uint32_t id = 0; id < 30000; ++id)
            actors.on_foot.push_back(
                {id, at(within(150), within(150) - 100), within(3), max(2 + within(3), 0.0f), {}, 0, id});
        for (std::uint32_t id = 0; id < 7000; ++id)
            actors.driving.push_back(
                {.id = id, .position = at(within(300), within(300) - 300), .model = id, .driver = id});
        run();
        const std::uint64_t large = memory::large_allocations();
        run(12);
        EXPECT_EQ(memory::large_allocations(), large);
        EXPECT_GT(theatre.cast.counts().posed, 2000u);
        return std::pair{theatre.cast.hash(),
                         std::hash<std::string_view>{}({reinterpret_cast<const char*>(changes().joints.data()),
                                                        changes().joints.size() * sizeof(float4x4)})};
    };
    const auto alone = play(1);
    EXPECT_EQ(play(2), alone);
    EXPECT_EQ(play(8), alone);
}

}  // namespace
}  // namespace sprawl::test
