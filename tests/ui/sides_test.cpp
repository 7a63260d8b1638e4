// The movie's side against the render side. CI runs these under ThreadSanitizer too.
#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/report.h>
#include <sprawl/ui/movie_jobs.h>
#include <sprawl/ui/scene.h>

#include <latch>

namespace sprawl::ui {
namespace {

constexpr uint kElements = 100;
constexpr int kFrames = 300;

std::size_t pool_bytes() {
    const auto reports = memory::pool_reports();
    return std::ranges::find(reports, "ui", [](const memory::PoolReport& pool) { return pool.name.view(); })
        ->inclusive.bytes;
}

/// Each advance of a second moves every element to x = the number of advances, and gives one new text.
Shared<Movie> make_counting_movie(Pacing pacing = Pacing::independent) {
    auto movie = make_shared_in<Movie>(memory::pools::ui, MovieOptions{{64, 64}, Fonts::standard(), pacing});
    const Clip clip = movie->timeline().add_clip(1);
    movie->timeline().play(clip, {0, 1e6f});
    for (uint index = 0; index < kElements; ++index) {
        const Element element = movie->tree().add(kRoot, fill(rectangle({{-1e3f, 0}, {4, 4}}), float4(1)));
        movie->timeline().animate(clip, element, [element](Tree& tree, float frame) {
            tree.set_transform(element, translation({frame, 0}));
        });
    }
    const Element text = movie->add_text(kRoot, "text", {}, float4(1));
    movie->timeline().animate(clip, text, [&port = movie->port()](Tree&, float frame) { port.set("text", frame); });
    return movie;
}

/// Draws what is newest, and checks that it is whole.
class RenderSide final : Backend {
public:
    explicit RenderSide(const Caches& caches) : scene_{caches} {}

    /// Gives its frame, or 0.
    std::uint64_t draw_next(const Display& display) {
        const Shared<const Snapshot> snapshot = display.next_capture();
        if (!snapshot) return 0;
        for (uint index = 1; index <= kElements; ++index)
            EXPECT_EQ((*snapshot)[index].transform.origin.x, float(snapshot->frame));
        const int before = submitted_;
        EXPECT_TRUE(scene_.begin(list_) && scene_.draw(snapshot, Viewport::fitting(snapshot->size, {64, 64})) &&
                    scene_.end());
        EXPECT_TRUE(scene_.submit() && scene_.submit());
        EXPECT_EQ(submitted_, before + 1);
        return snapshot->frame;
    }

private:
    Result<> begin() override { return {}; }
    Result<> draw(const Shared<const Batch>& batch) override {
        EXPECT_GT(batch->tile_count, 0u);
        return {};
    }
    Result<> end() override { return {}; }
    Result<> submit() override { return ++submitted_, Result<>{}; }

    Scene scene_;
    SoftwareList list_{*this};
    int submitted_ = 0;
};

class Sides : public testing::Test {
protected:
    jobs::Scheduler scheduler{4};
    Caches caches{{.mesh_bytes = 64_KiB, .glyph_bytes = 64_KiB}};
    RenderSide renderer{caches};
};

TEST_F(Sides, RunFreelyOnPlainThreadsAndTheMovieMayEndFirst) {
    Shared<Movie> movie = make_counting_movie();
    const Display display = movie->display();
    movie->advance(1);
    const std::jthread advancing{[owned = std::move(movie)]() mutable {
        for (int frame = 1; frame < kFrames; ++frame) owned->advance(1);
        owned.reset();
    }};
    std::uint64_t last = 0;
    while (const std::uint64_t frame = renderer.draw_next(display)) EXPECT_GE(frame, std::exchange(last, frame));
    EXPECT_EQ(last, kFrames) << "its last snapshot is still drawn";
}

TEST_F(Sides, AStalledRenderSideNeitherStopsTheMovieNorPilesSnapshotsUp) {
    const Shared<Movie> movie = make_counting_movie();
    for (int frame = 0; frame < 10; ++frame) movie->advance(1);
    const Shared<const Snapshot> held = movie->display().next_capture();
    const std::size_t before = pool_bytes();
    std::jthread{[&] {
        for (int frame = 0; frame < kFrames; ++frame) EXPECT_TRUE(movie->advance(1));
    }}.join();
    EXPECT_LT(pool_bytes(), before + 3 * kElements * sizeof(Node));
    EXPECT_EQ((*held)[1].transform.origin.x, 10);
    EXPECT_EQ(renderer.draw_next(movie->display()), 10 + kFrames);
}

jobs::Script<> stall_then_echo(Movie& movie, std::latch& stalled, std::latch& released) {
    while (true) {
        const Message message = SPRAWL_CO_TRY(co_await movie.next_message());
        if (message.is(Message::Kind::action, "stall")) {
            stalled.count_down();
            released.wait();
        }
        if (!message.is(Message::Kind::action, "echo")) continue;
        while (!movie.send("echo", message.value)) co_await jobs::next_frame();
    }
}

TEST_F(Sides, AStalledMovieStopsNoFrameAndLosesNoCommand) {
    std::latch stalled{1}, released{1};
    const Shared<Movie> movie = make_counting_movie(), other = make_counting_movie();
    movie->start(stall_then_echo(*movie, stalled, released));
    movie->advance(1);
    Port& port = movie->port();
    ASSERT_TRUE(port.invoke("stall"));
    MovieJobs slow, quick;
    slow.add(movie);
    quick.add(other);
    slow.advance(1);
    stalled.wait();

    int sent = 0;
    std::size_t bytes_when_full = 0;
    for (int frame = 0; frame < 2 * kFrames; ++frame) {
        slow.advance(0);
        port.set("value", frame);
        sent += port.invoke("echo", sent).has_value();
        EXPECT_EQ(renderer.draw_next(movie->display()), 1u);
        if (frame == kFrames) bytes_when_full = pool_bytes();
    }
    EXPECT_EQ(sent, Port::kMostWaiting) << "the rest were refused, and the game knew";
    EXPECT_EQ(pool_bytes(), bytes_when_full);
    quick.advance(1);
    scheduler.run_until(quick.idle());
    EXPECT_EQ(renderer.draw_next(other->display()), 1u);

    released.count_down();
    for (int heard = 0; heard < 4 * kFrames; std::this_thread::yield()) {
        slow.advance(0);
        while (sent < 4 * kFrames && port.invoke("echo", sent)) ++sent;
        while (const std::optional<Message> event = port.next_event()) ASSERT_EQ(event->value.number(), heard++);
    }
    scheduler.run_until(slow.idle());
    EXPECT_EQ(movie->value("value").number(), 2 * kFrames - 1);
}

TEST_F(Sides, AMovieThatIsRemovedAndAddedWhileBusyIsNotAdvancedTwiceAtOnce) {
    std::latch stalled{1}, released{1};
    const Shared<Movie> movie = make_counting_movie();
    movie->start(stall_then_echo(*movie, stalled, released));
    movie->advance(1);
    ASSERT_TRUE(movie->port().invoke("stall"));
    MovieJobs all;
    all.add(movie);
    all.advance(1);
    stalled.wait();

    all.remove(*movie);
    all.add(movie);
    all.advance(1);
    all.remove(*movie);
    const jobs::Counter idle = all.idle();
    released.count_down();
    scheduler.run_until(idle);
    EXPECT_EQ(renderer.draw_next(movie->display()), 2u);
}

TEST_F(Sides, LockStepIsOneForOneOnPlainThreads) {
    const Shared<Movie> movie = make_counting_movie(Pacing::lock_step);
    const Display display = movie->display();
    EXPECT_FALSE(display.ready().is_done());
    EXPECT_TRUE(movie->advance(1));
    EXPECT_FALSE(movie->advance(1)) << "it does not run ahead, and does not block";
    const std::jthread advancing{[&] {
        for (int frame = 1; frame < kFrames; ++frame) {
            scheduler.run_until(movie->ready());
            EXPECT_TRUE(movie->advance(1));
        }
    }};
    std::jthread{[&] {
        for (int frame = 1; frame <= kFrames; ++frame) {
            scheduler.run_until(display.ready());
            EXPECT_EQ(renderer.draw_next(display), frame);
        }
    }}.join();
}

TEST_F(Sides, ManyMoviesKeepLockStepInJobsAndShareTheCaches) {
    MovieJobs all;
    std::vector<Display> displays;
    std::vector<std::unique_ptr<RenderSide>> sides;
    for (int index = 0; index < 4; ++index) {
        const Shared<Movie> movie = make_counting_movie(Pacing::lock_step);
        displays.push_back(movie->display());
        sides.push_back(std::make_unique<RenderSide>(caches));
        all.add(movie);
    }
    for (int frame = 1; frame <= kFrames / 4; ++frame) {
        all.advance(1);
        jobs::Builder chain{jobs::Priority::normal};
        for (const Display& display : displays) chain.wait_for(display.ready());
        for (std::size_t index = 0; index < displays.size(); ++index)
            chain.add_parallel("draw", [&, index] { EXPECT_EQ(sides[index]->draw_next(displays[index]), frame); });
        chain.wait_for(all.idle());
        scheduler.run_until(chain.finish());
    }
}

}  // namespace
}  // namespace sprawl::ui
