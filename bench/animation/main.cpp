// bench_animation: the cast's part of a frame with no renderer, and 4,000 clips streamed through their budget.

#include "support/troupe.h"

#include <sprawl/animation/pose.h>

#include <random>

namespace {

using namespace sprawl;
using Clock = std::chrono::steady_clock;

constexpr int kFrames = 600;

double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>{Clock::now() - start}.count();
}

struct Crowd {
    std::uint32_t count;
    float nearest;
    float farthest;
    bool is_in_view;
};

/// Everyone walks in a small circle.
void time_frames(const char* name, const std::string& path, unsigned workers, std::initializer_list<Crowd> crowds,
                 std::uint32_t cars = 0) {
    const jobs::Scheduler scheduler{workers};
    test::Theatre theatre{path};
    test::Actors& actors = theatre.actors;
    std::mt19937 random;
    const auto between = [&](float low, float high) { return std::uniform_real_distribution{low, high}(random); };
    const auto place = [&](float angle, float metres) {
        return translated({}, {metres * sin(angle), -1.6f, -metres * cos(angle)});
    };
    for (const Crowd& crowd : crowds) {
        for (std::uint32_t index = 0; index < crowd.count; ++index) {
            const auto id = std::uint32_t(actors.on_foot.size());
            const float angle = crowd.is_in_view ? between(-0.6f, 0.6f) : between(1.9f, 4.4f);
            actors.on_foot.push_back({id,
                                      place(angle, between(crowd.nearest, crowd.farthest)),
                                      between(0, 6),
                                      between(0.9f, 1.8f),
                                      {},
                                      0,
                                      id});
        }
    }
    for (std::uint32_t id = 0; id < cars; ++id)
        actors.driving.push_back(
            {.id = id, .position = place(between(0, 6.28f), 1200 * sqrt(between(0, 1))), .model = id, .driver = id});

    std::vector<double> times;
    for (int frame = -30; frame < kFrames; ++frame) {
        actors.walk();
        for (cast::Person& person : actors.on_foot) person.heading += 0.03f;
        for (cast::Car& car : actors.driving) car.rolled += 0.2f;
        const Clock::time_point start = Clock::now();
        theatre.run_frame();
        if (frame >= 0) times.push_back(milliseconds_since(start));
    }
    std::ranges::sort(times);
    const cast::Counts counts = theatre.cast.counts();
    std::printf("%-32s %7u %7.3f %7.3f %6u %6u %6u\n", name, workers, times[kFrames / 2], times[kFrames * 99 / 100],
                counts.posed, counts.people, counts.cars);
}

/// Each is three seconds of every joint turning, at 30 keys a second, and no two are alike.
test::Troupe with_many_clips(std::uint32_t count) {
    test::Troupe troupe;
    prefab::Rig& rig = troupe.cast.rigs.emplace_back(city::make_skeleton(city::Build::broad));
    for (std::uint32_t clip = 0; clip < count; ++clip) {
        rig.clips.push_back({.seconds = 3});
        for (std::uint32_t joint = 0; joint < rig.joints.size(); ++joint) {
            prefab::Track& track = rig.clips.back().tracks.emplace_back(format::Channel::rotation, joint);
            for (int key = 0; key <= 90; ++key) {
                track.times.push_back(float(key) / 30);
                const float angle = 0.6f * sin(track.times.back() * (3 + 0.001f * float(clip)) + float(joint));
                track.values.push_back(std::bit_cast<float4>(Quat::from_axis_angle({0.8f, 0, 0.6f}, angle)));
            }
        }
    }
    return troupe;
}

void stream_clips(const test::TemporaryFolder& folder) {
    constexpr std::uint32_t kClips = 4000, kAFrame = 20;
    const jobs::Scheduler scheduler{2};
    const test::Theatre theatre{test::cook_into(folder, with_many_clips(kClips))};
    const format::Cast& cast = theatre.models.cast();
    animation::ClipCache clips{theatre.world.loader(), cast};
    const animation::Skeleton skeleton{cast, cast.rigs[0]};
    std::vector<float4> pose{std::from_range, skeleton.rest};
    double loaded_bytes = 0;
    const Clock::time_point start = Clock::now();
    for (std::uint32_t first = 0; first < kClips; first += kAFrame) {
        test::load_now(clips, first, kAFrame);
        for (std::uint32_t clip = first; clip < first + kAFrame; ++clip) {
            SPRAWL_CHECK(clips.find(clip) != nullptr, "a clip did not load");
            animation::sample(*clips.find(clip), 1, pose);
            loaded_bytes += cast.clips[clip].loaded_bytes;
        }
    }
    const memory::Pool& pool = animation::clip_pool();
    std::printf(
        "\n%u clips of %.1f MB in all (%.1f MB in the file) were played in %.0f ms. The pool's peak was %.2f of %.0f "
        "MB.\n",
        kClips, loaded_bytes / 1e6, double(std::filesystem::file_size(folder / "cast.world")) / 1e6,
        milliseconds_since(start), double(pool.peak()) / 1e6, double(pool.budget()) / 1e6);
}

}  // namespace

int main() {
    const test::TemporaryFolder folder;
    const std::string path = [&] {
        const jobs::Scheduler scheduler;
        return test::cook_into(folder, test::Troupe::of_a_city());
    }();
    std::printf("%-32s %7s %7s %7s %6s %6s %6s\n", "scene", "workers", "p50 ms", "p99 ms", "posed", "people", "cars");
    time_frames("20 in view, 40 nearby", path, 1, {{20, 4, 14, true}, {40, 3, 30, false}});
    time_frames("all 60 in view", path, 1, {{60, 4, 14, true}});
    time_frames("300 in view of 2,000; 500 cars", path, 2, {{300, 5, 150, true}, {1700, 7, 400, false}}, 500);
    for (const unsigned workers : {1, 2})
        time_frames("2,000 of 20,000; 5,000 cars", path, workers, {{2000, 5, 300, true}, {18000, 7, 900, false}}, 5000);
    stream_clips(folder);
    // There is no peer to run here, and so no ratio.
    std::printf("\n{}\n");
}
