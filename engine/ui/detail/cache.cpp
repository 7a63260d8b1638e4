#include <sprawl/ui/detail/cache.h>

namespace sprawl::ui {
namespace detail {
namespace {

constexpr std::size_t kLeastBudget = 1_KiB;
constexpr std::size_t kBytesForAnEntry = 256;
/// One array takes no more than this share of the cache.
constexpr std::size_t kLargestShare = 4;

}  // namespace

Cache::Cache(std::size_t budget)
    : block_{memory::SharedBytes::allocate(memory::pools::ui, std::max(budget, kLeastBudget))},
      most_entries_{block_.size() / kBytesForAnEntry} {
    entries_.reserve(most_entries_);
}

const Cache::Entry* Cache::find(std::uint64_t key) {
    const auto found = entries_.find(key);
    ++(found == entries_.end() ? use_.misses : use_.hits);
    if (found == entries_.end()) return nullptr;
    by_age_.splice(by_age_.end(), by_age_, by_age_.iterator_to(*found->second));
    return found->second;
}

void Cache::evict_oldest() {
    Entry& oldest = by_age_.front();
    by_age_.pop_front();
    entries_.erase(oldest.key);
    use_.bytes -= oldest.bytes;
    ++use_.evictions;
    allocator_.free(&oldest);
}

void Cache::store(std::uint64_t key, std::span<const std::byte> bytes) {
    if (bytes.size() > block_.size() / kLargestShare) return;
    const std::scoped_lock lock{mutex_};
    if (entries_.contains(key)) return;
    if (entries_.size() == most_entries_) evict_oldest();
    void* room = nullptr;
    while ((room = allocator_.allocate(sizeof(Entry) + bytes.size(), alignof(Entry))) == nullptr) evict_oldest();
    auto* entry = new (room) Entry{{}, key, bytes.size()};
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(entry + 1));
    by_age_.push_back(*entries_.emplace(key, entry).first->second);
    use_.bytes += bytes.size();
}

CacheUse Cache::use() const {
    const std::scoped_lock lock{mutex_};
    return use_;
}

}  // namespace detail

Caches::Caches(const Budgets& budgets)
    : budgets_{budgets},
      meshes_{make_unique_in<detail::Cache>(memory::pools::ui, budgets.mesh_bytes)},
      glyphs_{make_unique_in<detail::Cache>(memory::pools::ui, budgets.glyph_bytes)} {}
Caches::~Caches() = default;

CacheUse Caches::mesh_use() const { return meshes_->use(); }
CacheUse Caches::glyph_use() const { return glyphs_->use(); }

}  // namespace sprawl::ui
