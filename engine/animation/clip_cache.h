#pragma once

#include <sprawl/format/clip.h>
#include <sprawl/resource/loader.h>

namespace sprawl::animation {

/// The pool `clips`, under `animation`. Its budget is 40 MB.
[[nodiscard]] memory::Pool& clip_pool();

/// Keeps the clips that are wanted loaded, and as many others as fit the budget of `clips`, dropping the least
/// recently wanted first. A clip that does not fit beside the others of its frame waits; one that fails is reported
/// once.
///
/// In each frame: want() the clips, start_loads(), in lock-step wait for loads(), collect(), and then find() them.
/// Threads: any jobs may find() at once. The rest is for one job at a time.
/// Ownership: the loader outlives it. The budget holds for one cache at a time.
class ClipCache {
public:
    ClipCache(resource::Loader& loader, const format::Cast& cast);

    void want(std::uint32_t clip);
    void start_loads();
    /// Done once every load that is under way has finished.
    [[nodiscard]] jobs::Counter loads() const;
    void collect();

    /// Null unless it is loaded. It lasts until the next start_loads().
    [[nodiscard]] const format::Clip* find(std::uint32_t clip) const { return entries_[clip].loaded; }
    /// So far.
    [[nodiscard]] std::uint64_t load_count() const { return load_count_; }

private:
    enum class Presence : std::uint8_t { absent, loading, loaded, failed };

    struct Entry {
        const format::Clip* loaded = nullptr;
        resource::Token<format::Clip> token;
        std::uint64_t wanted_in = 0;
        Presence presence = Presence::absent;
        std::uint32_t older = 0;  ///< The loaded ones form a ring through the last entry, which is no clip.
        std::uint32_t newer = 0;
    };

    [[nodiscard]] std::size_t cost_of(std::uint32_t clip) const;
    [[nodiscard]] bool make_room(std::size_t bytes);
    void link_as_newest(std::uint32_t clip);
    void unlink(std::uint32_t clip);

    resource::Loader& loader_;
    Shared<const format::Cast> cast_;
    Vector<Entry> entries_;
    Vector<std::uint32_t> missing_;
    Vector<std::uint32_t> loading_;
    std::size_t bytes_ = 0;
    std::uint64_t frame_ = 1;
    std::uint64_t load_count_ = 0;
};

}  // namespace sprawl::animation
