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

void deliver_page(const Page& page, const Store& store, Outbox& replies) {
    for (const std::byte *letter = page.letters, *const end = letter + page.used; letter < end;) {
        const Envelope envelope = *reinterpret_cast<const Envelope*>(letter);
        if (const Location* const found = store.find(envelope.to)) {
            const Self self{*found->table, found->row, replies};
            for (const Route& route : found->table->routes()) {
                if (route.handler.event != envelope.type->key) continue;
                std::byte* const component = found->table->address(route.column, found->row);
                route.handler.call(component + route.handler.offset, &self, letter + sizeof envelope);
            }
        }
        letter += envelope.type->letter_bytes;
    }
}

}  // namespace

Page* Bundle::add_page(std::size_t lane) {
    Page* const page = new (gameplay.allocate(sizeof(Page), alignof(Page))) Page;
    (last[lane] ? last[lane]->next : first[lane]) = page;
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
    Outbox replies{*this, {"handlers", lane}};
    for (const Bundle& bundle : delivering_) {
        for (Page* page = bundle.first[lane]; page; page = free_page(page)) deliver_page(*page, store, replies);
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
