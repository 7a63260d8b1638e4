#include <sprawl/memory/pools.h>
#include <sprawl/resource/detail/registry.h>

namespace sprawl::resource::detail {

Entry::~Entry() {
    if (listed_in_) listed_in_->remove(*this);
}

Registry::Registry(std::size_t part_count) : first_of_part_(part_count, nullptr, memory::pools::archives) {}

Shared<Entry> Registry::find(std::uint32_t part, const void* type) {
    const std::shared_lock lock{mutex_};
    return find_locked(part, type);
}

Shared<Entry> Registry::find_locked(std::uint32_t part, const void* type) {
    for (Entry* entry = first_of_part_[part]; entry != nullptr; entry = entry->next_of_part_) {
        if (entry->type_ != type) continue;
        // An entry whose count has reached zero stays listed until its destructor gets the lock, but cannot be revived.
        if (Shared<Entry> alive = entry->weak_from_this().lock()) return alive;
    }
    return nullptr;
}

Shared<Entry> Registry::add(const Shared<Entry>& entry, const void* type, Shared<Load> load) {
    const std::uint32_t part = load->part_index;
    entry->ready_ = load->finished.counter();
    entry->load_ = std::move(load);
    entry->type_ = type;

    const std::unique_lock lock{mutex_};
    if (Shared<Entry> quicker = find_locked(part, type)) return quicker;
    entry->listed_in_ = shared_from_this();
    entry->next_of_part_ = std::exchange(first_of_part_[part], entry.get());
    return entry;
}

void Registry::remove(Entry& entry) {
    const std::unique_lock lock{mutex_};
    Entry** link = &first_of_part_[entry.load_->part_index];
    while (*link != &entry) link = &(*link)->next_of_part_;
    *link = entry.next_of_part_;
}

}  // namespace sprawl::resource::detail
