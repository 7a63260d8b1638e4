#pragma once

#include <sprawl/math/vector.h>

namespace sprawl {

/// The address of one or more `T` in a buffer: a device address on the GPU, a host pointer on the CPU. Null by default.
/// It owns nothing and is not range-checked. It must be aligned as `T` is, since the GPU's loads rely on that.
/// What a `Ptr<const T>` reads must not be written during the same dispatch.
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
    template <math_detail::ScalarFor<uint64> Index>
    constexpr Ptr operator+(Index count) const {
        return from_address(address_ + static_cast<uint64>(count) * sizeof(T));
    }
    template <math_detail::ScalarFor<uint64> Index>
    T& operator[](Index index) const {
        return *(*this + index);
    }
    T& operator*() const { return *reinterpret_cast<T*>(address_); }
    T* operator->() const { return reinterpret_cast<T*>(address_); }

private:
    uint64 address_ = 0;
};

}  // namespace sprawl
