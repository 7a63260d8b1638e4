#pragma once

// Buffers that an entry point takes as parameters, each bound to a descriptor. Functions may take them in turn, but no
// struct can hold one. On the CPU they refer to the caller's objects. The translator knows their members by name.

#include <sprawl/shader/detail/cpu_calls.h>
#include <sprawl/shader/interface.h>

namespace sprawl {

/// One `T`, which may hold structs, arrays and bools. constants.h is the host's side of it.
template <class T, Layout kLayout = Layout::std140>
class ConstantBuffer {
public:
    static constexpr shader::ResourceKind kKind = shader::ResourceKind::constants;

    ConstantBuffer(const T& contents) : contents_{&contents} {}

    const T& operator*() const { return *contents_; }
    const T* operator->() const { return contents_; }

private:
    const T* contents_;
};

namespace shader::detail {

template <class T>
class BoundArray {
public:
    static constexpr ResourceKind kKind = ResourceKind::buffer;

    template <class Range>
        requires requires(Range& range) { static_cast<T*>(range.data()); }
    BoundArray(Range& elements) : first_{elements.data()}, size_{uint(elements.size())} {}

    T& operator[](uint index, SL_SITE) const {
        return *static_cast<T*>(watch_element(first_, size_, index, sizeof(T), !__is_const(T), site));
    }
    uint size() const { return size_; }

private:
    T* first_;
    uint size_;
};

}  // namespace shader::detail

/// Elements laid out as in C++, as HLSL's StructuredBuffer: `buffer[index]` and `buffer.size()`.
template <class T>
using Buffer = shader::detail::BoundArray<const T>;

template <class T>
using RWBuffer = shader::detail::BoundArray<T>;

}  // namespace sprawl
