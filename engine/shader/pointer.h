#pragma once

#include <sprawl/shader/detail/cpu_calls.h>

namespace sprawl {

namespace shader::detail {

/// An integer with its line, since operator+ can have no default argument. The translator sees only the integer.
struct Count {
    template <math_detail::ScalarFor<uint64> Index>
    constexpr Count(Index given, SL_SITE) : value{static_cast<uint64>(given)}, place{site} {}

    uint64 value;
    CallSite place;
};

}  // namespace shader::detail

/// The address of one or more `T` in a buffer: a device address on the GPU, a host pointer on the CPU. Null by default.
/// It owns nothing, and only the CPU checks its range. It must be aligned as `T` is, since the GPU's loads rely on
/// that. What a `Ptr<const T>` reads must not be written during the same dispatch.
template <class T>
class Ptr {
public:
    Ptr() = default;
    explicit Ptr(T* host) : address_{reinterpret_cast<uint64>(host)} {}

    SL_INTRINSIC("$0") static constexpr Ptr from_address(uint64 address) {
        Ptr pointer;
        pointer.address_ = address;
        return pointer;
    }

    SL_INTRINSIC("$0") constexpr uint64 address() const { return address_; }

    template <math_detail::Same<const T> Const>
    SL_INTRINSIC("$0")
    constexpr operator Ptr<Const>() const {
        return Ptr<Const>::from_address(address_);
    }

    [[nodiscard]] constexpr bool is_null() const { return address() == 0; }

    template <class U>
    [[nodiscard]] constexpr Ptr<U> at_byte(uint64 byte_offset) const {
        static_assert(__is_const(U) || !__is_const(T), "at_byte() cannot drop const");
        return Ptr<U>::from_address(address() + byte_offset);
    }

    // The translator knows these four by name.
    constexpr Ptr operator+(shader::detail::Count count) const {
        const uint64 sum = address_ + count.value * sizeof(T);
        if !consteval {
            use(sum, count.place, Use::sum);
        }
        return from_address(sum);
    }
    T& operator[](shader::detail::Count index) const { return *use(address_ + index.value * sizeof(T), index.place); }
    T& operator*() const { return *use(address_, {}); }
    T* operator->() const { return use(address_, {}); }

private:
    using Use = shader::detail::PointerUse::Kind;

    T* use(uint64 address, shader::detail::CallSite site, Use kind = __is_const(T) ? Use::read : Use::write) const {
        if (shader::detail::watch_pointer == nullptr) return reinterpret_cast<T*>(address);
        return static_cast<T*>(shader::detail::watch_pointer({address_, address, sizeof(T), kind, site}));
    }

    uint64 address_ = 0;
};

}  // namespace sprawl
