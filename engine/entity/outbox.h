#pragma once

#include <sprawl/entity/components.h>
#include <sprawl/entity/detail/mail.h>

namespace sprawl::entity {

/// Queues events, which are delivered in the first Stage::events after it is destroyed. An event is any struct of plain
/// data. One for an entity that is not there, or that has no handler for it, is dropped.
///
/// An entity gets its events by sender, and each sender's in the order of sending. So the order does not depend on
/// timing, provided that jobs which run side by side use different senders. Threads: it belongs to one job.
class Outbox {
public:
    Outbox(detail::Mail& mail, Sender sender) : mail_{mail}, bundle_{sender} {}
    Outbox(const Outbox&) = delete;
    ~Outbox() {
        if (!bundle_.is_empty) mail_.post(bundle_);
    }

    template <class Event>
    void send(EntityId to, const Event& event) {
        static_assert(std::is_trivially_copyable_v<Event> && sizeof(Event) <= 256, "an event is small, plain data");
        constexpr std::uint32_t kBytes = detail::kEventType<Event>.letter_bytes;
        const std::size_t lane = detail::lane_of(to);
        detail::Page* page = bundle_.last[lane];
        if (!page || page->used + kBytes > detail::Page::kBytes ||
            page->last_heading().type != &detail::kEventType<Event>) [[unlikely]] {
            page = bundle_.start_run(lane, detail::kEventType<Event>);
        }
        ++page->last_heading().letters;
        std::byte* const letter = page->bytes + std::exchange(page->used, page->used + kBytes);
        new (letter) EntityId{to};
        std::memcpy(letter + sizeof to, &event, sizeof event);
    }

private:
    detail::Mail& mail_;
    detail::Bundle bundle_;
};

}  // namespace sprawl::entity
