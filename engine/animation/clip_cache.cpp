#include <sprawl/animation/clip_cache.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/memory/pools.h>
#include <sprawl/trace/log.h>

namespace sprawl::animation {
namespace {

namespace pools = memory::pools;

// It exists from the start, so that a budget can be set by name.
memory::Pool clip_memory{"clips", pools::animation, 40_MB};

/// What the allocator adds to a clip, at most. Those that it takes from the OS are rounded to pages.
std::size_t overhead_of(std::size_t bytes) { return bytes < 256_KiB ? 256 : 8_KiB; }

struct DecodeClip {
    Result<format::Clip> operator()(format::PartName name, const memory::SharedBytes& raw) const {
        return format::decode_clip(raw.span(), name.index, *cast, clip_memory);
    }

    Shared<const format::Cast> cast;
};

}  // namespace

memory::Pool& clip_pool() { return clip_memory; }

ClipCache::ClipCache(resource::Loader& loader, const format::Cast& cast)
    : loader_{loader},
      cast_{make_shared_in<format::Cast>(pools::animation, cast)},
      entries_(cast.clips.size() + 1, pools::animation),
      missing_{pools::animation},
      loading_{pools::animation} {
    entries_.back().older = entries_.back().newer = std::uint32_t(cast.clips.size());
    missing_.reserve(cast.clips.size());
    loading_.reserve(cast.clips.size());
}

std::size_t ClipCache::cost_of(std::uint32_t clip) const {
    const std::size_t bytes = cast_->clips[clip].loaded_bytes;
    return bytes + overhead_of(bytes);
}

void ClipCache::link_as_newest(std::uint32_t clip) {
    Entry& ring = entries_.back();
    entries_[clip].older = ring.older;
    entries_[clip].newer = std::exchange(entries_[ring.older].newer, clip);
    ring.older = clip;
}

void ClipCache::unlink(std::uint32_t clip) {
    const Entry& entry = entries_[clip];
    entries_[entry.older].newer = entry.newer;
    entries_[entry.newer].older = entry.older;
}

void ClipCache::want(std::uint32_t clip) {
    Entry& entry = entries_[clip];
    if (std::exchange(entry.wanted_in, frame_) == frame_) return;
    if (entry.presence == Presence::absent) missing_.push_back(clip);
    if (entry.presence != Presence::loaded) return;
    unlink(clip);
    link_as_newest(clip);
}

bool ClipCache::make_room(std::size_t bytes) {
    const std::size_t budget = clip_memory.budget();
    while (budget != memory::kNoBudget && bytes_ + bytes > budget) {
        const std::uint32_t oldest = entries_.back().newer;
        if (oldest == cast_->clips.size() || entries_[oldest].wanted_in == frame_) return false;
        unlink(oldest);
        entries_[oldest] = {};
        bytes_ -= cost_of(oldest);
    }
    return true;
}

void ClipCache::start_loads() {
    for (const std::uint32_t clip : missing_) {
        if (!make_room(cost_of(clip))) continue;
        bytes_ += cost_of(clip);
        entries_[clip].presence = Presence::loading;
        entries_[clip].token =
            loader_.request({format::PartKind::clip, clip}, DecodeClip{cast_}, resource::Priority::high);
        loading_.push_back(clip);
        ++load_count_;
    }
    missing_.clear();
    ++frame_;
}

jobs::Counter ClipCache::loads() const {
    jobs::Builder all{jobs::Priority::background};
    for (const std::uint32_t clip : loading_) all.wait_for(entries_[clip].token.ready());
    return all.finish();
}

void ClipCache::collect() {
    erase_if(loading_, [this](std::uint32_t clip) {
        Entry& entry = entries_[clip];
        const resource::LoadState state = entry.token.state();
        if (state == resource::LoadState::loaded) {
            entry.presence = Presence::loaded;
            entry.loaded = &*entry.token;
            link_as_newest(clip);
        } else if (state == resource::LoadState::failed) {
            trace::warn(entry.token.error().message.view(), "; the clip is left out");
            entry = {.presence = Presence::failed};
            bytes_ -= cost_of(clip);
        }
        return state != resource::LoadState::loading;
    });
}

}  // namespace sprawl::animation
