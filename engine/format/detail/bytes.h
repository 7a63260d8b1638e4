// Reading and writing the plain records that parts are made of.
#pragma once

#include <sprawl/format/archive.h>
#include <sprawl/math/functions.h>

#include <bit>
#include <cstring>
#include <type_traits>

namespace sprawl::format::detail {

static_assert(std::endian::native == std::endian::little, "World files are little-endian");

/// A struct of 32-bit words, with no padding.
template <class T>
concept Record = std::is_trivially_copyable_v<T> && sizeof(T) % 4 == 0;

template <class... Pieces>
[[nodiscard]] std::unexpected<Error> damaged(const Pieces&... cause) {
    return fail(ErrorCode::bad_input, cause...);
}

/// False for NaN.
inline bool within(float value, float limit) { return abs(value) <= limit; }
template <class Lanes>
bool within(const Lanes& vector, float limit) {
    return std::ranges::all_of(vector.lanes, [limit](float lane) { return within(lane, limit); });
}

/// Moves the sign to the lowest bit. Small numbers keep their high zeros and round ones their low zeros.
constexpr std::uint32_t fold_sign(std::uint32_t value) {
    return std::int32_t(value) < 0 ? (0u - value) << 1 | 1u : value << 1;
}
constexpr std::uint32_t unfold_sign(std::uint32_t folded) {
    return (folded & 1u) != 0 ? (0u - (folded >> 1)) | 0x80000000u : folded >> 1;
}

inline uint3 folded_difference(int3 from, int3 to) {
    const uint3 difference = uint3(to) - uint3(from);
    return {fold_sign(difference.x), fold_sign(difference.y), fold_sign(difference.z)};
}
inline int3 add_folded(int3 from, uint3 folded) {
    return int3(uint3(from) + uint3(unfold_sign(folded.x), unfold_sign(folded.y), unfold_sign(folded.z)));
}

/// Hands out the arrays of one allocation, each on its own cache line.
class Arrays {
public:
    template <class T>
    static constexpr std::size_t bytes_for(std::size_t count) {
        return (count * sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;
    }

    /// `bytes` is the sum of bytes_for() over the arrays to be taken. They start as zeros.
    [[nodiscard]] static Result<Arrays> try_create(memory::Pool& pool, std::size_t bytes);
    /// For encoders, which have no budget to keep.
    Arrays(memory::Pool& pool, std::size_t bytes);

    template <class T>
    std::span<T> take(std::size_t count) {
        return {reinterpret_cast<T*>(take_bytes(bytes_for<T>(count))), count};
    }
    std::string_view copy_text(ByteSpan letters);
    [[nodiscard]] const memory::SharedBytes& storage() const { return storage_; }

private:
    static constexpr std::size_t kAlignment = 64;

    explicit Arrays(memory::SharedBytes storage);
    std::byte* take_bytes(std::size_t bytes);

    memory::SharedBytes storage_;
    std::size_t used_ = 0;
};

class Writer {
public:
    explicit Writer(memory::Pool& pool) : pool_(pool) {}

    void byte(std::byte value) { extend(1)[0] = value; }
    void bytes(ByteSpan bytes) { std::ranges::copy(bytes, extend(bytes.size()).begin()); }
    template <Record T>
    void record(const T& value) {
        bytes(std::as_bytes(std::span{&value, 1}));
    }
    /// Every record's first byte, then every second byte, and so on: like bytes together compress well.
    template <Record T>
    void columns(std::span<T> records) {
        columns(std::as_bytes(records), sizeof(T));
    }

    [[nodiscard]] ByteSpan written() const { return buffer_.span().first(size_); }
    [[nodiscard]] memory::SharedBytes finish() const;

private:
    std::span<std::byte> extend(std::size_t bytes) {
        if (bytes > buffer_.size() - size_) grow(bytes);
        return buffer_.span().subspan(std::exchange(size_, size_ + bytes), bytes);
    }
    void grow(std::size_t bytes);
    void columns(ByteSpan records, std::size_t record_bytes);

    memory::Pool& pool_;
    memory::SharedBytes buffer_;
    std::size_t size_ = 0;
};

void read_columns(ByteSpan columns, std::span<std::byte> records, std::size_t record_bytes);

/// Stored columns that are known to be all there, so room for them may be allocated.
template <Record T>
struct Columns {
    ByteSpan stored;

    [[nodiscard]] std::size_t size() const { return stored.size() / sizeof(T); }
    [[nodiscard]] std::size_t loaded_bytes() const { return Arrays::bytes_for<T>(size()); }
    std::span<T> load(Arrays& arrays) const {
        const std::span<T> records = arrays.take<T>(size());
        read_columns(stored, std::as_writable_bytes(records), sizeof(T));
        return records;
    }
};

/// Past the end it gives zeros and empty spans, so that a decoder takes all its pieces and then calls finish() once.
class Reader {
public:
    explicit Reader(ByteSpan bytes) : rest_(bytes) {}

    ByteSpan bytes(std::size_t count) {
        if (count <= rest_.size()) return std::exchange(rest_, rest_.subspan(count)).first(count);
        overran_ = true;
        return rest_ = {};
    }
    std::byte byte() {
        const ByteSpan one = bytes(1);
        return one.empty() ? std::byte{} : one[0];
    }
    ByteSpan rest() { return bytes(rest_.size()); }

    template <Record T>
    T record() {
        T value{};
        if (const ByteSpan stored = bytes(sizeof(T)); !stored.empty()) std::memcpy(&value, stored.data(), sizeof(T));
        return value;
    }
    template <Record T>
    Columns<T> columns(std::uint32_t count) {
        return {bytes(std::size_t{count} * sizeof(T))};
    }

    /// Fails unless exactly all the bytes were taken.
    [[nodiscard]] Result<> finish() const;

private:
    ByteSpan rest_;
    bool overran_ = false;
};

}  // namespace sprawl::format::detail
