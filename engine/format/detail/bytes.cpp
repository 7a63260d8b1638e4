#include <sprawl/core/assert.h>
#include <sprawl/format/detail/bytes.h>

namespace sprawl::format::detail {
namespace {

constexpr std::size_t kWordBytes = sizeof(std::uint32_t);
constexpr std::size_t kLeastGrowth = 4096;

}  // namespace

Result<Arrays> Arrays::try_create(memory::Pool& pool, std::size_t bytes) {
    return Arrays{SPRAWL_TRY(memory::SharedBytes::try_allocate(pool, bytes + kAlignment))};
}

Arrays::Arrays(memory::Pool& pool, std::size_t bytes)
    : Arrays(memory::SharedBytes::allocate(pool, bytes + kAlignment)) {}

Arrays::Arrays(memory::SharedBytes storage)
    : storage_(std::move(storage)), used_(-reinterpret_cast<std::uintptr_t>(storage_.data()) % kAlignment) {
    std::ranges::fill(storage_.span(), std::byte{});
}

std::byte* Arrays::take_bytes(std::size_t bytes) {
    SPRAWL_CHECK(bytes <= storage_.size() - used_, "More arrays were taken than were counted");
    return storage_.data() + std::exchange(used_, used_ + bytes);
}

std::string_view Arrays::copy_text(ByteSpan letters) {
    const std::span<std::byte> copy = take<std::byte>(letters.size());
    std::ranges::copy(letters, copy.begin());
    return {reinterpret_cast<const char*>(copy.data()), copy.size()};
}

void Writer::grow(std::size_t bytes) {
    memory::SharedBytes larger = memory::SharedBytes::allocate(pool_, size_ + std::max({bytes, size_, kLeastGrowth}));
    std::ranges::copy(written(), larger.data());
    buffer_ = std::move(larger);
}

memory::SharedBytes Writer::finish() const {
    memory::SharedBytes exact = memory::SharedBytes::allocate(pool_, size_);
    std::copy_n(buffer_.data(), size_, exact.data());
    return exact;
}

void Writer::columns(ByteSpan records, std::size_t record_bytes) {
    std::byte* column = extend(records.size()).data();
    for (std::size_t first = 0; first < record_bytes; ++first) {
        for (std::size_t at = first; at < records.size(); at += record_bytes) *column++ = records[at];
    }
}

void read_columns(ByteSpan columns, std::span<std::byte> records, std::size_t record_bytes) {
    const std::size_t count = records.size() / record_bytes;
    for (std::size_t first = 0; first < record_bytes; first += kWordBytes) {
        const std::byte* column = columns.data() + first * count;
        for (std::size_t index = 0; index < count; ++index) {
            const std::array word{column[index], column[index + count], column[index + 2 * count],
                                  column[index + 3 * count]};
            std::memcpy(&records[index * record_bytes + first], word.data(), kWordBytes);
        }
    }
}

Result<> Reader::finish() const {
    if (overran_) return damaged("it ends too soon");
    if (!rest_.empty()) return damaged("it has ", rest_.size(), " bytes too many");
    return {};
}

}  // namespace sprawl::format::detail
