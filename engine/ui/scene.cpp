#include <sprawl/core/assert.h>
#include <sprawl/trace/profiler.h>
#include <sprawl/ui/detail/batcher.h>
#include <sprawl/ui/scene.h>

namespace sprawl::ui {
namespace {

/// Enough for a busy HUD, so that a batch need not grow in a frame.
constexpr std::size_t kUsualBatchBytes = 512_KiB;

}  // namespace

Result<> Scene::begin(Backend& backend, Recorded where) {
    SPRAWL_CHECK(state_ != State::recording, "a scene was begun twice");
    state_ = State::idle;
    SPRAWL_TRY(backend.begin());
    backend_ = &backend;
    where_ = where;
    state_ = State::recording;
    count_ = 0;
    return {};
}

Result<> Scene::draw(const Shared<const Snapshot>& snapshot, const Viewport& viewport) {
    SPRAWL_CHECK(state_ == State::recording, "a movie was drawn outside a scene");
    if (count_ == drawn_.size()) drawn_.emplace_back();
    Drawn& drawn = drawn_[count_++];
    if (!snapshot || min_lane(viewport.size) == 0) {
        drawn.root.reset();
        return {};
    }
    if (max_lane(viewport.size) > kMaxViewportSide)
        return fail(ErrorCode::bad_input, "a viewport's sides are at most ", kMaxViewportSide, " pixels");

    if (drawn.root != snapshot->pages.root || drawn.batch->viewport != viewport) {
        const trace::Zone zone{"ui.batch"};
        if (drawn.batch.use_count() != 1) {
            drawn.batch = make_shared_in<Batch>(memory::pools::ui);
            drawn.batch->words.reserve(kUsualBatchBytes / sizeof(uint));
        }
        drawn.root.reset();
        drawn.batch->viewport = viewport;
        SPRAWL_TRY(detail::make_batch(*drawn.batch, *snapshot, caches_));
        drawn.root = snapshot->pages.root;
    }
    return backend_->draw(drawn.batch);
}

Result<> Scene::end() {
    SPRAWL_CHECK(std::exchange(state_, State::idle) == State::recording, "a scene was ended before it began");
    drawn_.resize(count_);
    SPRAWL_TRY(backend_->end());
    state_ = State::ended;
    return where_ == Recorded::on_the_render_side ? submit() : Result<>{};
}

Result<> Scene::submit() {
    SPRAWL_CHECK(state_ != State::recording, "a scene was submitted before it ended");
    return std::exchange(state_, State::idle) == State::ended ? backend_->submit() : Result<>{};
}

}  // namespace sprawl::ui
