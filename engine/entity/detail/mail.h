// Events on their way. They are sorted into lanes as they are sent, so delivery has only to order the senders.
#pragma once

#include <sprawl/entity/detail/table.h>
#include <sprawl/jobs/builder.h>

#include <mutex>

namespace sprawl::entity {

/// Who sends: a name, and a number for each job of that name.
struct Sender {
    constexpr Sender(const char* called, std::uint64_t job = 0) : name{hash_name(called)}, number{job} {}
    friend constexpr auto operator<=>(Sender, Sender) = default;

    std::uint64_t name;
    std::uint64_t number;
};

namespace detail {

class Store;

struct EventType {
    reflection::TypeKey key;
    std::uint32_t letter_bytes;
};

/// A letter is its entity's id, and then the event.
template <class Event>
inline constexpr EventType kEventType{reflection::key_of<Event>(), sizeof(EntityId) + (sizeof(Event) + 7) / 8 * 8};

/// Comes before each run of letters of one type.
struct Heading {
    const EventType* type;
    std::size_t letters;
};

/// As large as a steady frame may allocate.
struct Page {
    static constexpr std::uint32_t kBytes = 496;

    [[nodiscard]] Heading& last_heading() { return *reinterpret_cast<Heading*>(bytes + last_heading_at); }

    Page* next = nullptr;
    std::uint32_t used = 0;
    std::uint32_t last_heading_at = 0;
    alignas(Heading) std::byte bytes[kBytes];
};

/// What one outbox sent.
struct Bundle {
    /// Gives a page that has room for its first letter.
    [[nodiscard]] Page* start_run(std::size_t lane, const EventType& type);

    Sender sender;
    std::array<Page*, kLanes> first{};
    std::array<Page*, kLanes> last{};
    bool is_empty = true;
};

class Mail {
public:
    Mail() = default;
    Mail(const Mail&) = delete;
    ~Mail() { clear(); }

    /// Takes over its pages. Safe from any thread.
    void post(const Bundle& bundle);
    /// Of all that has been posted by now.
    void add_delivery(jobs::Builder& chain, const Store& store);
    void clear();

private:
    void deliver(std::size_t lane, const Store& store);

    std::mutex mutex_;
    List<Bundle> posted_{memory::pools::gameplay};
    List<Bundle> delivering_{memory::pools::gameplay};
};

}  // namespace detail
}  // namespace sprawl::entity
