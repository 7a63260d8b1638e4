#pragma once

#include <sprawl/cast/detail/prefetch.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

namespace sprawl::cast::detail {

constexpr std::uint64_t key_of(std::size_t source, std::uint32_t id) { return std::uint64_t{source} << 32 | id; }

/// What is remembered of those who are shown, for as long as they answer each frame's roll call. It never allocates
/// once it is made, and members do not move.
template <class Member>
class Roster {
public:
    /// At most `capacity` may answer one call.
    explicit Roster(std::size_t capacity) : capacity_{capacity} {
        // Those who leave are still here while newcomers arrive.
        entries_.reserve(2 * capacity);
        for (auto* list : {&present_, &before_, &free_}) list->reserve(2 * capacity);
        // A table this empty never fills a group, and so never has to rehash.
        index_.reserve(4 * capacity);
    }

    void start_call() {
        std::swap(before_, present_);
        present_.clear();
        ++call_;
        expected_ = 0;
    }

    /// A newcomer is `Member{}`. Null if the roster is full, or the key has already answered.
    Member* answer(std::uint64_t key) {
        if (present_.size() == capacity_) return nullptr;
        // Most answer in the same order as last time, which saves a search.
        Entry* entry =
            expected_ < before_.size() && before_[expected_]->key == key ? before_[expected_] : find_or_add(key);
        if (std::exchange(entry->call, call_) == call_) return nullptr;
        if (entry->order != kNewcomer) expected_ = entry->order + 1;
        if (expected_ + kLookAhead < before_.size()) prefetch(std::span{before_[expected_ + kLookAhead], 1});
        entry->order = std::uint32_t(present_.size());
        present_.push_back(entry);
        return entry;
    }

    /// Calls `on_leave` for each who did not answer, and forgets them.
    void end_call(auto on_leave) {
        for (Entry* entry : before_) {
            if (entry->call == call_) continue;
            on_leave(*entry);
            index_.erase(entry->key);
            free_.push_back(entry);
        }
        before_.clear();
    }

    struct Entry : Member {
        std::uint64_t key = 0;
        std::uint32_t call = 0;
        std::uint32_t order = kNewcomer;  ///< In its last call.
    };

    /// In the order in which they answered.
    [[nodiscard]] std::span<Entry* const> present() const { return present_; }

private:
    static constexpr std::uint32_t kNewcomer = ~0u;
    static constexpr std::size_t kLookAhead = 6;

    Entry* find_or_add(std::uint64_t key) {
        const auto [found, is_new] = index_.try_emplace(key);
        if (is_new) {
            if (free_.empty()) free_.push_back(&entries_.emplace_back());
            found->second = free_.back();
            free_.pop_back();
            *found->second = {{}, key};
        }
        return found->second;
    }

    std::size_t capacity_;
    std::uint32_t call_ = 0;
    std::size_t expected_ = 0;
    Vector<Entry> entries_{memory::pools::animation};
    Vector<Entry*> present_{memory::pools::animation};
    Vector<Entry*> before_{memory::pools::animation};
    Vector<Entry*> free_{memory::pools::animation};
    HashMap<std::uint64_t, Entry*> index_{memory::pools::animation};
};

/// One whom a source has listed, and who is within reach.
template <class Actor>
struct Candidate {
    const Actor* actor;
    float metres;
    std::uint8_t source;
    bool is_visible;
};

template <class Actor>
void keep_nearest(Vector<Candidate<Actor>>& candidates, std::size_t most) {
    if (candidates.size() <= most) return;
    std::ranges::nth_element(candidates, candidates.begin() + std::ptrdiff_t(most), {}, &Candidate<Actor>::metres);
    candidates.resize(most);
}

/// Adds one to a list that never grows past its capacity: when it is full, the farther half goes.
template <class Actor>
void offer(Vector<Candidate<Actor>>& candidates, const Candidate<Actor>& candidate) {
    if (candidates.size() == candidates.capacity()) keep_nearest(candidates, candidates.size() / 2);
    candidates.push_back(candidate);
}

/// The distance within which there are at most `most` of these. It reorders them.
inline float reach_for(std::span<float> metres, std::size_t most) {
    if (metres.size() <= most) return std::numeric_limits<float>::infinity();
    std::ranges::nth_element(metres, metres.begin() + std::ptrdiff_t(most));
    return metres[most];
}

}  // namespace sprawl::cast::detail
