#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <string_view>

namespace sprawl {

/// A string of at most `Capacity` bytes, stored in place. What does not fit is cut off, between characters of UTF-8.
///
///     Text<64> name{"sector/", index};
template <std::size_t Capacity>
class Text {
public:
    Text() = default;

    /// Joins strings and numbers.
    template <class... Pieces>
    explicit Text(const Pieces&... pieces) {
        (append(pieces), ...);
    }

    void append(std::string_view piece) {
        std::size_t count = std::min(piece.size(), Capacity - size_);
        while (count > 0 && count < piece.size() && (piece[count] & 0xc0) == 0x80) --count;
        std::copy_n(piece.data(), count, bytes_.data() + size_);
        size_ += count;
    }

    template <class Number>
        requires std::integral<Number> || std::floating_point<Number>
    void append(Number number) {
        if constexpr (std::same_as<Number, char>) {
            append(std::string_view{&number, 1});
        } else {
            std::array<char, 32> digits{};
            append(std::string_view{digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
        }
    }

    [[nodiscard]] std::string_view view() const { return {bytes_.data(), size_}; }
    [[nodiscard]] const char* c_str() const { return bytes_.data(); }
    operator std::string_view() const { return view(); }

private:
    std::array<char, Capacity + 1> bytes_{};
    std::size_t size_ = 0;
};

}  // namespace sprawl
