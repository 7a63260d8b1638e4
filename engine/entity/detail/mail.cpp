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

const EntityId& id_on(const std::byte* letter) { return *reinterpret_cast<const EntityId*>(letter); }

/// Calls `visit(type, first letter, end)` for each.
void for_each_run(const Page& page, auto visit) {
    for (const std::byte* next = page.bytes; next < page.bytes + page.used;) {
        const Heading& heading = *reinterpret_cast<const Heading*>(next);
        const std::byte* const first = next + sizeof heading;
        visit(*heading.type, first, next = first + heading.letters * heading.type->letter_bytes);
    }
}

void prefetch(const Page* page) {
    constexpr std::size_t kCacheLine = 64;
    for (std::size_t offset = 0; page && offset < sizeof(Page); offset += kCacheLine)
        __builtin_prefetch(reinterpret_cast<const std::byte*>(page) + offset, 1);
}

void prefetch_places(const Page& page, const IdIndex& index) {
    for_each_run(page, [&](EventType type, const std::byte* letter, const std::byte* end) {
        for (; letter < end; letter += type.letter_bytes) index.prefetch(id_on(letter));
    });
}

struct Call {
    decltype(reflection::Handler::call) handler;
    std::byte* component;
    const std::byte* event;
    Location location;
};

/// Finding all first lets the cache misses overlap, which they cannot across a call to a handler.
void deliver_page(const Page& page, const IdIndex& index, const Store& store, Outbox& replies) {
    std::array<Call, Page::kBytes / (2 * sizeof(EntityId))> calls;
    Call* last = calls.data();
    const auto make_calls = [&] {
        for (const Call& call : std::span{calls.data(), std::exchange(last, calls.data())}) {
            const Self self{*call.location.table, call.location.row, replies};
            call.handler(call.component, &self, call.event);
        }
    };
    for_each_run(page, [&](EventType type, const std::byte* letter, const std::byte* end) {
        for (; letter < end; letter += type.letter_bytes) {
            const IdIndex::Place* const place = index.find(id_on(letter));
            if (!place) continue;
            const Location at = store.location_of(*place);
            for (const Route& route : at.table->routes_of(type.key)) {
                if (last == calls.data() + calls.size()) make_calls();
                std::byte* const component = at.table->address(route.column, at.row) + route.handler.offset;
                __builtin_prefetch(component, 1);
                *last++ = {route.handler.call, component, letter + sizeof(EntityId), at};
            }
        }
    });
    make_calls();
}

}  // namespace

Page* Bundle::start_run(std::size_t lane, const EventType& type) {
    Page* page = last[lane];
    if (!page || page->used + sizeof(Heading) + type.letter_bytes > Page::kBytes) {
        page = new (gameplay.allocate(sizeof(Page), alignof(Page))) Page;
        (last[lane] ? last[lane]->next : first[lane]) = page;
        last[lane] = page;
        is_empty = false;
        prefetch(page);
    }
    page->last_heading_at = std::exchange(page->used, page->used + sizeof(Heading));
    new (page->bytes + page->last_heading_at) Heading{&type, 0};
    return page;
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
    Page* page = nullptr;
    for (const Bundle& bundle : delivering_ | std::views::reverse) {
        if (bundle.first[lane]) bundle.last[lane]->next = std::exchange(page, bundle.first[lane]);
    }
    const IdIndex& index = store.index_of(lane);
    Outbox replies{*this, {"handlers", lane}};
    for (; page; page = free_page(page)) {
        if (page->next) {
            prefetch(page->next->next);
            prefetch_places(*page->next, index);
        }
        deliver_page(*page, index, store, replies);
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
