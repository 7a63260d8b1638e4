#pragma once

#include <sprawl/cast/actors.h>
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

    void end_call() {
        erase_if(before_, [this](const Entry* entry) { return entry->call == call_; });
    }

    /// Calls `on_leave` for each who did not answer the last call, and forgets them.
    void see_off(auto on_leave) {
        for (Entry* entry : before_) {
            on_leave(*entry);
            index_.erase(entry->key);
            free_.push_back(entry);
        }
        before_.clear();
    }

    void clear(auto on_leave) {
        start_call();
        see_off(on_leave);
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

/// One share of the people or of the cars. Each is a job's own while they are chosen.
template <class Actor, class Member>
struct Share {
    explicit Share(std::size_t capacity) : roster{capacity} {
        candidates.reserve(2 * capacity);
        claims.reserve(capacity);
    }

    Roster<Member> roster;
    Vector<Candidate<Actor>> candidates{memory::pools::animation};
    Vector<float> claims{memory::pools::animation};  ///< Distances of those who want something that is rationed.
    std::array<std::byte, 64> padding{};             ///< Keeps the next share off its cache lines.
};

/// Calls `visit(entry)` for everyone in the shares. Other workers have just written to them, so it reads ahead.
void for_each_member(auto& shares, auto visit) {
    constexpr std::size_t kLookAhead = 6;
    for (auto& share : shares) {
        const auto present = share.roster.present();
        for (std::size_t index = 0; index < present.size(); ++index) {
            prefetch(std::span{present[std::min(index + kLookAhead, present.size() - 1)], 1});
            visit(*present[index]);
        }
    }
}

/// The distance within which the shares have at most `most` claims. `all` has room for them.
float reach_for(const auto& shares, std::size_t most, Vector<float>& all) {
    all.clear();
    for (const auto& share : shares) all.insert(all.end(), share.claims.begin(), share.claims.end());
    if (all.size() <= most) return std::numeric_limits<float>::infinity();
    std::ranges::nth_element(all, all.begin() + std::ptrdiff_t(most));
    return all[most];
}

}  // namespace sprawl::cast::detail
