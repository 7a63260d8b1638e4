// Values as bytes, for a cache. Only the same build reads them back, and under a checksum, so loading trusts them.
#pragma once

#include <sprawl/format/archive.h>

#include <boost/pfr/core.hpp>

#include <cstring>
#include <ranges>
#include <tuple>
#include <variant>
#include <vector>

namespace sprawl::prefab {

/// A struct that holds parts, or is no aggregate, lists its members in `fields()`.
template <class T>
concept HasFields = requires(T& value) { value.fields(); };

template <class T>
concept Plain =
    std::is_trivially_copyable_v<T> && !HasFields<T> && !std::ranges::range<T> && !std::same_as<T, format::Part>;

template <class T>
auto fields_of(T& value) {
    if constexpr (HasFields<T>) {
        return value.fields();
    } else if constexpr (std::is_aggregate_v<T>) {
        return boost::pfr::structure_tie(value);
    } else {
        return std::tie(value.first, value.second);
    }
}

struct Saved {
    std::vector<std::byte> bytes;
    std::vector<format::Part> parts;  ///< Those that the value names.

    auto fields(this auto& self) { return std::tie(self.bytes, self.parts); }

    template <class T>
    void put(const T& value) {
        if constexpr (std::same_as<T, format::Part>) parts.push_back(value);
        if constexpr (Plain<T> || std::same_as<T, format::Part>) {
            put_bytes(std::as_bytes(std::span{&value, 1}));
        } else if constexpr (requires { typename T::mapped_type; }) {
            put(value.size());
            for (const auto& [key, mapped] : value) {  // Apart, as they are loaded: a pair may have padding.
                put(key);
                put(mapped);
            }
        } else if constexpr (std::ranges::range<T>) {
            put(value.size());
            if constexpr (std::ranges::contiguous_range<T> && Plain<std::ranges::range_value_t<T>>) {
                put_bytes(std::as_bytes(std::span{value}));
            } else {
                for (const auto& element : value) put(element);
            }
        } else if constexpr (requires { value.valueless_by_exception(); }) {
            put(value.index());
            std::visit([this](const auto& held) { this->put(held); }, value);
        } else {
            std::apply([this](const auto&... field) { (this->put(field), ...); }, fields_of(value));
        }
    }

private:
    void put_bytes(format::ByteSpan added) { bytes.insert(bytes.end(), added.begin(), added.end()); }
};

class Loader {
public:
    explicit Loader(format::ByteSpan saved) : rest_(saved) {}

    template <class T>
    [[nodiscard]] T take() {
        T value{};
        fill(value);
        return value;
    }

private:
    template <class T>
    void fill(T& value) {
        if constexpr (Plain<T> || std::same_as<T, format::Part>) {
            fill_bytes(std::as_writable_bytes(std::span{&value, 1}));
        } else if constexpr (requires { typename T::mapped_type; }) {
            for (auto left = take<std::size_t>(); left > 0; --left) fill(value[take<typename T::key_type>()]);
        } else if constexpr (std::ranges::range<T>) {
            value.resize(take<std::size_t>());
            if constexpr (Plain<std::ranges::range_value_t<T>>) {
                fill_bytes(std::as_writable_bytes(std::span{value}));
            } else {
                for (auto& element : value) fill(element);
            }
        } else {
            std::apply([this](auto&... field) { (this->fill(field), ...); }, fields_of(value));
        }
    }

    template <class... Kinds>
    void fill(std::variant<Kinds...>& value) {
        auto index = take<std::size_t>();
        ((index-- == 0 ? fill(value.template emplace<Kinds>()) : void()), ...);
    }

    void fill_bytes(std::span<std::byte> bytes) {
        std::ranges::copy(rest_.first(bytes.size()), bytes.begin());
        rest_ = rest_.subspan(bytes.size());
    }

    format::ByteSpan rest_;
};

template <class T>
[[nodiscard]] Saved save(const T& value) {
    Saved saved;
    saved.put(value);
    return saved;
}

}  // namespace sprawl::prefab
