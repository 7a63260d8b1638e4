#pragma once

#include <sprawl/memory/pool.h>

#include <boost/container/small_vector.hpp>
#include <boost/container/static_vector.hpp>
#include <boost/container/string.hpp>
#include <boost/container/vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <memory>
#include <string_view>

// Containers and owning pointers that take their memory from a pool, a frame allocator or a scratch:
//
//     Vector<int> numbers{pool};
//     Vector<float> zeros(count, 0.0f, pool);
//     String name{"text", pool};
//
// None has a default source. A copy uses the source of the original, and a move carries its source along.

namespace sprawl {

namespace memory {

/// A standard-library allocator over a `Source`. Tracking names the place where the container was made.
template <class T>
struct ContainerAllocator {
    using value_type = T;
    using propagate_on_container_move_assignment = std::true_type;
    using propagate_on_container_swap = std::true_type;

    ContainerAllocator(Source& from, CallSite made_at = CallSite::current()) : source{&from}, site{made_at} {}
    template <class Other>
    ContainerAllocator(const ContainerAllocator<Other>& other) : source{other.source}, site{other.site} {}

    [[nodiscard]] T* allocate(std::size_t count) {
        return static_cast<T*>(
            source->allocate(count * sizeof(T), alignof(T), site));  // NOLINT(bugprone-sizeof-expression)
    }
    void deallocate(T* block, std::size_t) { source->free(block); }

    template <class Other>
    bool operator==(const ContainerAllocator<Other>& other) const {
        return source == other.source;
    }

    Source* source;
    CallSite site;
};

struct SourceDelete {
    template <class T>
    void operator()(T* object) const {
        std::destroy_at(object);
        source->free(block);
    }

    Source* source = nullptr;
    void* block = nullptr;  ///< Not always where a base class of the object starts.
};

}  // namespace memory

template <class T>
using Vector = boost::container::vector<T, memory::ContainerAllocator<T>>;

/// Holds up to `N` elements in place, and never allocates. One more aborts.
template <class T, std::size_t N>
using StaticVector = boost::container::static_vector<T, N>;

/// Holds up to `N` elements in place, and more in its source.
template <class T, std::size_t N>
class SmallVector : public boost::container::small_vector<T, N, memory::ContainerAllocator<T>> {
    using Base = boost::container::small_vector<T, N, memory::ContainerAllocator<T>>;

public:
    explicit SmallVector(memory::Source& source, memory::CallSite site = memory::CallSite::current())
        : Base(typename Base::allocator_type{memory::ContainerAllocator<T>{source, site}}) {}
};

/// Elements move when the table grows.
template <class Key, class Value, class Hash = boost::hash<Key>, class Equal = std::equal_to<Key>>
using HashMap =
    boost::unordered_flat_map<Key, Value, Hash, Equal, memory::ContainerAllocator<std::pair<const Key, Value>>>;

template <class Key, class Hash = boost::hash<Key>, class Equal = std::equal_to<Key>>
using HashSet = boost::unordered_flat_set<Key, Hash, Equal, memory::ContainerAllocator<Key>>;

using String = boost::container::basic_string<char, std::char_traits<char>, memory::ContainerAllocator<char>>;

/// `T` may be incomplete where this is declared, and may be a base class with a virtual destructor.
template <class T>
using Unique = std::unique_ptr<T, memory::SourceDelete>;

/// Counted atomically.
template <class T>
using Shared = std::shared_ptr<T>;

template <class T>
using Weak = std::weak_ptr<T>;

template <class T, class... Arguments>
[[nodiscard]] Unique<T> make_unique_in(memory::ContainerAllocator<std::byte> from, Arguments&&... arguments) {
    void* block = from.source->allocate(sizeof(T), alignof(T), from.site);
    return Unique<T>{new (block) T(std::forward<Arguments>(arguments)...), {from.source, block}};
}

template <class T, class... Arguments>
[[nodiscard]] Shared<T> make_shared_in(memory::ContainerAllocator<std::byte> from, Arguments&&... arguments) {
    return std::allocate_shared<T>(from, std::forward<Arguments>(arguments)...);
}

}  // namespace sprawl
