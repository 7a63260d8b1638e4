#include <sprawl/memory/pools.h>
#include <sprawl/memory/threads.h>
#include <sprawl/resource/detail/registry.h>

namespace sprawl::resource::detail {

Entry::~Entry() {
    if (listed_in_) listed_in_->remove(*this);
}

void Entry::set_error(const Error& error) {
    const memory::BackgroundScope not_a_steady_frame;
    error_ = make_unique_in<Error>(memory::pools::resources, error);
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

Shared<Entry> Registry::add(const Shared<Entry>& entry, const void* type, Shared<Read> read) {
    const std::uint32_t part = read->part_index;
    entry->ready_ = read->finished.counter();
    entry->read_ = std::move(read);
    entry->type_ = type;

    const std::unique_lock lock{mutex_};
    if (Shared<Entry> quicker = find_locked(part, type)) return quicker;
    entry->listed_in_ = shared_from_this();
    entry->next_of_part_ = std::exchange(first_of_part_[part], entry.get());
    return entry;
}

void Registry::remove(Entry& entry) {
    const std::unique_lock lock{mutex_};
    Entry** link = &first_of_part_[entry.read_->part_index];
    while (*link != &entry) link = &(*link)->next_of_part_;
    *link = entry.next_of_part_;
}

}  // namespace sprawl::resource::detail
