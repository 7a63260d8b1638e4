// JSON values that know where they stand in their file, so that every refusal names its element.
#pragma once

#include <sprawl/import/detail/refusal.h>

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sprawl::import {

/// A view of a value, which may be absent. Asking for the wrong type throws a Refusal, as does asking for an absent
/// value without giving a fallback. Its message does not name the file.
class Json {
public:
    Json() = default;
    Json(const nlohmann::json* value, std::string path) : value_{value}, path_{std::move(path)} {}

    explicit operator bool() const { return value_ != nullptr; }
    /// Such as "meshes[2].primitives[0]".
    [[nodiscard]] const std::string& path() const { return path_; }

    /// Absent if this is.
    [[nodiscard]] Json operator[](std::string_view key) const;
    [[nodiscard]] Json extension(std::string_view name) const { return (*this)["extensions"][name]; }
    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_text() const;
    [[nodiscard]] std::vector<std::string> keys() const;

    /// An absent array is empty.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Json at(std::size_t index) const;
    [[nodiscard]] std::vector<Json> items() const;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::string_view text(std::string_view fallback = {}) const;
    /// From 0 to 2^32 - 1, so that sums and products of two cannot overflow.
    [[nodiscard]] std::uint64_t whole() const;
    [[nodiscard]] std::uint64_t whole(std::uint64_t fallback) const { return value_ ? whole() : fallback; }
    /// Finite, even as a float.
    [[nodiscard]] double number(double fallback) const;
    template <std::size_t Count>
    [[nodiscard]] std::array<double, Count> numbers(std::array<double, Count> fallback) const {
        read_numbers(fallback);
        return fallback;
    }

    template <class... Pieces>
    [[noreturn]] void refuse(const Pieces&... cause) const {
        throw Refusal{fail(ErrorCode::bad_input, path_.empty() ? "the top level" : path_, ": ", cause...).error()};
    }

private:
    void read_numbers(std::span<double> values) const;

    const nlohmann::json* value_ = nullptr;
    std::string path_;
};

/// Only the letters of a name, in lower case.
[[nodiscard]] std::string letters_of(std::string_view name);

/// Takes UTF-8, with or without a byte order mark. `format` names what was expected.
[[nodiscard]] std::shared_ptr<const nlohmann::json> parse_json(std::span<const std::uint8_t> text,
                                                               std::string_view format);

}  // namespace sprawl::import
