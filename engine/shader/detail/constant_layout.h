#pragma once

// Where a layout puts each part of a C++ type, worked out at compile time from the type alone.

#include <sprawl/shader/buffers.h>
#include <sprawl/shader/pointer.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <type_traits>

// A structured binding that names a pack is C++26. Nothing earlier lists the members of a struct that holds arrays.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++26-extensions"

namespace sprawl::shader::detail {

template <class T>
inline constexpr bool kIsPtr = false;
template <class T>
inline constexpr bool kIsPtr<Ptr<T>> = true;

/// Has the same bytes in every layout, apart from a bool.
template <class T>
concept Leaf = !std::is_array_v<T> && (!std::is_class_v<T> || math_detail::VectorLike<T> || kIsPtr<T>);

template <class... Types>
struct TypeList {};

template <class T>
constexpr auto list_members(T& object) {
    auto& [... members] = object;
    return TypeList<std::remove_cvref_t<decltype(members)>...>{};
}

template <class T>
using MembersOf = decltype(list_members(std::declval<T&>()));

template <class Owner, class Member>
consteval std::size_t index_of(Member Owner::* wanted) {
    const union Specimen {
        char unused = 0;
        Owner owner;
    } specimen{};
    auto& [... members] = specimen.owner;
    const void* const places[] = {&members...};
    return std::ranges::find(places, static_cast<const void*>(&(specimen.owner.*wanted))) - places;
}

constexpr uint rounded_up(uint bytes, uint alignment) { return (bytes + alignment - 1) / alignment * alignment; }

/// Whether the next of the SPIR-V's places is the expected one.
constexpr bool take_place(const uint*& next, const uint* end, uint expected) {
    if (next == end) return false;
    return *next++ == expected;
}

template <Layout kLayout>
inline constexpr uint kLeastAlignment = kLayout == Layout::std140 ? 16 : 1;  ///< Of an array or a struct.

template <class T, Layout kLayout>
struct Placed;

template <Leaf T, Layout kLayout>
struct Placed<T, kLayout> {
    static constexpr uint kBytes = std::is_same_v<T, bool> ? sizeof(uint) : sizeof(T);
    static constexpr uint kAlignment = [] {
        if constexpr (math_detail::VectorLike<T>) {
            static_assert(!std::is_same_v<math_detail::LaneOf<T>, bool>,
                          "constants cannot hold a bool vector; use uint");
            return uint{alignof(T)} * (kLayout == Layout::scalar ? 1 : math_detail::Traits<T>::kSize == 2 ? 2 : 4);
        }
        return kBytes;
    }();

    static void write(std::byte* to, const T& value) {
        const std::conditional_t<std::is_same_v<T, bool>, uint, T> stored = value;
        std::memcpy(to, &stored, kBytes);
    }
    static void read(const std::byte* from, T& value) { std::memcpy(&value, from, sizeof value); }
    static constexpr bool matches(const uint*&, const uint*) { return true; }
};

template <class Element, std::size_t kCount, Layout kLayout>
struct Placed<Element[kCount], kLayout> {
    using Part = Placed<Element, kLayout>;
    static constexpr uint kAlignment = std::max(Part::kAlignment, kLeastAlignment<kLayout>);
    static constexpr uint kStride = rounded_up(Part::kBytes, kAlignment);
    static constexpr uint kBytes = kStride * (kCount - 1) + (kLayout == Layout::scalar ? Part::kBytes : kStride);

    static void write(std::byte* to, const Element (&value)[kCount]) {
        for (std::size_t index = 0; index < kCount; ++index) Part::write(to + index * kStride, value[index]);
    }
    static void read(const std::byte* from, Element (&value)[kCount]) {
        for (std::size_t index = 0; index < kCount; ++index) Part::read(from + index * kStride, value[index]);
    }
    static constexpr bool matches(const uint*& next, const uint* end) {
        return take_place(next, end, kStride) && Part::matches(next, end);
    }
};

template <class T, Layout kLayout, class Members>
struct PlacedStruct;

template <class T, Layout kLayout, class... Members>
struct PlacedStruct<T, kLayout, TypeList<Members...>> {
    static constexpr uint kAlignment = std::max({kLeastAlignment<kLayout>, Placed<Members, kLayout>::kAlignment...});
    /// Of each member, and last of their end.
    static constexpr std::array kOffsets = [] {
        uint end = 0;
        const auto place = [&](uint bytes, uint alignment) {
            return (end = rounded_up(end, alignment) + bytes) - bytes;
        };
        return std::array{place(Placed<Members, kLayout>::kBytes, Placed<Members, kLayout>::kAlignment)..., end};
    }();
    static constexpr uint kBytes = rounded_up(kOffsets.back(), kLayout == Layout::scalar ? 1 : kAlignment);

    static void write(std::byte* to, const T& value) {
        auto& [... members] = value;
        std::size_t index = 0;
        (Placed<Members, kLayout>::write(to + kOffsets[index++], members), ...);
    }
    static void read(const std::byte* from, T& value) {
        auto& [... members] = value;
        std::size_t index = 0;
        (Placed<Members, kLayout>::read(from + kOffsets[index++], members), ...);
    }
    static constexpr bool matches(const uint*& next, const uint* end) {
        std::size_t index = 0;
        return ((take_place(next, end, kOffsets[index++]) && Placed<Members, kLayout>::matches(next, end)) && ...);
    }
};

template <class T, Layout kLayout>
struct Placed : PlacedStruct<T, kLayout, MembersOf<T>> {};

/// `places` is what the SPIR-V says, depth first: a member's offset or an array's stride, and then what lies within.
template <class T, Layout kLayout>
constexpr bool is_placed_at(std::type_identity<ConstantBuffer<T, kLayout>>, std::initializer_list<uint> places) {
    const uint* next = places.begin();
    return Placed<T, kLayout>::matches(next, places.end()) && next == places.end();
}

}  // namespace sprawl::shader::detail

#pragma clang diagnostic pop
