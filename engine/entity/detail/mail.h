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

/// A letter is this, and then the event.
struct Envelope {
    EntityId to;
    const EventType* type;
};

template <class Event>
inline constexpr EventType kEventType{reflection::key_of<Event>(), sizeof(Envelope) + (sizeof(Event) + 7) / 8 * 8};

/// As large as a steady frame may allocate.
struct Page {
    static constexpr std::uint32_t kBytes = 496;

    Page* next = nullptr;
    std::uint32_t used = 0;
    alignas(Envelope) std::byte letters[kBytes];
};

/// What one outbox sent.
struct Bundle {
    [[nodiscard]] Page* add_page(std::size_t lane);

    Sender sender;
    std::array<Page*, kLanes> first{};
    std::array<Page*, kLanes> last{};
    std::uint32_t pages = 0;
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
