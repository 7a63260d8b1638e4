// A movie of 10,000 elements at 1920 by 1080, against itself: changed or still, and stalled or not. No GPU is used.
#include <sprawl/jobs/scheduler.h>
#include <sprawl/ui/movie_jobs.h>
#include <sprawl/ui/scene.h>

#include <cstdio>

namespace {

using namespace sprawl;
using namespace sprawl::ui;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr uint kColumns = 125, kRows = 80;
constexpr uint2 kPicture{1920u, 1080u};

float2 place_of(uint index) {
    return (float2(uint2(index % kColumns, index / kColumns)) + 0.5f) * float2(kPicture) /
           float2(uint2(kColumns, kRows));
}

/// Discs, outlined boxes, stars and numbers, each circling its own place while the clip plays.
struct Crowd {
    Crowd()
        : movie{make_shared_in<Movie>(memory::pools::ui, MovieOptions{float2(kPicture), Fonts::standard()})},
          clip{movie->timeline().add_clip(60)} {
        for (uint index = 0; index < kColumns * kRows; ++index) {
            const float4 colour = rgb(index * 2654435761u);
            const Element element = movie->tree().add(
                kRoot, index % 4 == 0   ? fill(ellipse({}, float2(5)), colour)
                       : index % 4 == 1 ? stroke(rectangle({float2(-4), float2(4)}), colour, {})
                       : index % 4 == 2
                           ? fill(star({.outer_radius = 6, .inner_radius = 3}), colour)
                           : lettering(lay_out(Text<8>{index % 100}, {.size = 10}, movie->fonts()), colour));
            movie->timeline().animate(clip, element, [=](Tree& tree, float frame) {
                tree.set_transform(element,
                                   translation(place_of(index) + rotation(frame / 10 + float(index)).x * 2.0f));
            });
            elements.push_back(element);
        }
        movie->capture();
    }

    Shared<Movie> movie;
    Clip clip;
    std::vector<Element> elements;
};

/// Copies each new batch once, as the Vulkan back ends do.
class Renderer final : Backend {
public:
    void draw(const Display& display) {
        const bool is_drawn = scene_.begin(*this, Recorded::on_the_render_side) &&
                              scene_.draw(display.next_capture(), Viewport::fitting(float2(kPicture), kPicture)) &&
                              scene_.end();
        if (!is_drawn || copy_.empty()) throw std::logic_error{"the movie was not drawn"};
    }

private:
    Result<> begin() override { return {}; }
    Result<> draw(const Shared<const Batch>& batch) override {
        if (std::exchange(serial_, batch->serial) != batch->serial)
            copy_.assign(batch->words.begin(), batch->words.end());
        return {};
    }
    Result<> end() override { return {}; }
    Result<> submit() override { return {}; }

    Caches caches_;
    Scene scene_{caches_};
    std::uint64_t serial_ = 0;
    std::vector<uint> copy_;
};

double microseconds_of(auto work) {
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double, std::micro>{Clock::now() - start}.count();
}

double percentile(std::vector<double> times, double share) {
    std::ranges::sort(times);
    return times[std::size_t(share * double(times.size() - 1))];
}

struct Figure {
    const char* name;
    double measured, against;
    const char* meaning;
};

Figure time_captures() {
    const Crowd crowd;
    float shift = 0;
    const auto median_with = [&](std::size_t changes) {
        std::vector<double> times;
        for (std::size_t run = 0; run < 501; ++run) {
            const Affine moved = translation({shift += 1, 0});
            for (std::size_t index = 0; index < changes; ++index)
                crowd.movie->tree().set_transform(crowd.elements[(run * 7919 + index) % crowd.elements.size()], moved);
            times.push_back(microseconds_of([&] { crowd.movie->capture(); }));
            std::ignore = crowd.movie->display().next_capture();
        }
        return percentile(times, 0.5);
    };
    return {"ui_capture_one_change", median_with(1), median_with(crowd.elements.size()),
            "median capture: one change, all changed"};
}

Figure time_frames() {
    const Crowd crowd;
    Renderer renderer;
    const auto median = [&] {
        std::vector<double> times(201);
        for (double& time : times) {
            time = microseconds_of([&] {
                crowd.movie->advance(1.0 / 60);
                renderer.draw(crowd.movie->display());
            });
        }
        return percentile(times, 0.5);
    };
    const double still = median();
    crowd.movie->timeline().play(crowd.clip, {0, 1e6f});
    return {"ui_still_frame", still, median(), "median advance and draw: still, all moving"};
}

Figure time_stalls() {
    const Crowd crowd;
    crowd.movie->timeline().play(crowd.clip, {0, 1e6f});
    std::atomic<bool> stalls = false;
    crowd.movie->timeline().animate(crowd.clip, kRoot, [&](Tree&, float) {
        // It keeps its core, as slow logic would.
        for (const Clock::time_point end = Clock::now() + 100ms; stalls && Clock::now() < end;) {
        }
    });
    MovieJobs jobs;
    jobs.add(crowd.movie);
    Renderer renderer;
    std::array<std::vector<double>, 2> times;
    for (int frame = 0; frame < 2400; ++frame) {
        const Clock::time_point start = Clock::now();
        stalls = frame / 120 % 2 == 1;
        times[stalls].push_back(microseconds_of([&] {
            jobs.advance(1.0 / 60);
            renderer.draw(crowd.movie->display());
        }));
        jobs::Scheduler::current().run_until(start + 16'667us);
    }
    jobs::Scheduler::current().run_until(jobs.idle());
    return {"ui_stalled_advance", percentile(times[1], 0.99), percentile(times[0], 0.99),
            "p99 of 1,200 frames at 60 Hz: stalled, not"};
}

}  // namespace

int main() try {
    const jobs::Scheduler scheduler{2};
    std::printf("%-22s %9s  %s\n", "benchmark", "ratio", "microseconds");
    std::string json;
    for (const Figure& figure : {time_captures(), time_frames(), time_stalls()}) {
        const double ratio = figure.measured / figure.against;
        std::printf("%-22s %9.6f  %.3f over %.1f (%s)\n", figure.name, ratio, figure.measured, figure.against,
                    figure.meaning);
        json += (json.empty() ? "\"" : ", \"") + std::string{figure.name} + "\": " + std::to_string(ratio);
    }
    std::printf("\n{%s}\n", json.c_str());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
