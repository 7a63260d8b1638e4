#include <sprawl/entity/detail/store.h>
#include <sprawl/entity/self.h>

namespace sprawl::entity::detail {
namespace {

using memory::pools::gameplay;

/// Gives the next.
Page* free_page(Page* page) {
    Page* const next = page->next;
    gameplay.free(page);
    return next;
}

const Envelope& envelope_at(const std::byte* letter) { return *reinterpret_cast<const Envelope*>(letter); }

void deliver_page(const Page& page, const Store& store, Outbox& replies) {
    // Finding all first lets the cache misses overlap, which they cannot across a call to a handler.
    std::array<const Location*, Page::kBytes / sizeof(Envelope)> targets;
    std::size_t count = 0;
    for (const std::byte* letter = page.letters; letter < page.letters + page.used;
         letter += envelope_at(letter).type->letter_bytes) {
        targets[count++] = store.find(envelope_at(letter).to);
    }

    const std::byte* letter = page.letters;
    for (const Location* target : std::span{targets}.first(count)) {
        const EventType type = *envelope_at(letter).type;
        const std::byte* const event = std::exchange(letter, letter + type.letter_bytes) + sizeof(Envelope);
        if (!target) continue;
        const Self self{*target->table, target->row, replies};
        for (const Route& route : target->table->routes()) {
            if (route.handler.event == type.key)
                route.handler.call(target->table->address(route.column, target->row) + route.handler.offset, &self,
                                   event);
        }
    }
}

void prefetch(const Page* page) {
    constexpr std::size_t kCacheLine = 64;
    for (std::size_t offset = 0; page && offset < sizeof(Page); offset += kCacheLine)
        __builtin_prefetch(reinterpret_cast<const std::byte*>(page) + offset);
}

}  // namespace

Page* Bundle::add_page(std::size_t lane) {
    Page* const page = new (gameplay.allocate(sizeof(Page), alignof(Page))) Page;
    (last[lane] ? last[lane]->next : first[lane]) = page;
    ++pages;
    return last[lane] = page;
}

void Mail::post(const Bundle& bundle) {
    const std::scoped_lock lock{mutex_};
    posted_.push_back(bundle);
}

void Mail::add_delivery(jobs::Builder& chain, const Store& store) {
    {
        const std::scoped_lock lock{mutex_};
        delivering_.swap(posted_);
    }
    if (delivering_.empty()) return;
    // The sort is stable, so one sender's outboxes stay in order.
    delivering_.sort([](const Bundle& first, const Bundle& second) { return first.sender < second.sender; });
    chain.parallel_for_batches("entities.events", kLanes, 1,
                               [this, &store](std::size_t lane, std::size_t) { deliver(lane, store); });
    chain.add("entities.delivered", [this] { delivering_.clear(); });
}

void Mail::deliver(std::size_t lane, const Store& store) {
    constexpr std::size_t kUsualLettersInAPage = 16;
    std::size_t pages = 0;
    for (const Bundle& bundle : delivering_) pages += bundle.pages;
    store.expect_finds(lane, pages * kUsualLettersInAPage / kLanes);

    Outbox replies{*this, {"handlers", lane}};
    for (const Bundle& bundle : delivering_) {
        for (Page* page = bundle.first[lane]; page; page = free_page(page)) {
            prefetch(page->next);
            deliver_page(*page, store, replies);
        }
    }
}

void Mail::clear() {
    const std::scoped_lock lock{mutex_};
    for (const Bundle& bundle : posted_) {
        for (Page* page : bundle.first) {
            while (page) page = free_page(page);
        }
    }
    posted_.clear();
}

}  // namespace sprawl::entity::detail
