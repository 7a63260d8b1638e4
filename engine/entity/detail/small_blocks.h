// Containers that grow by one small block at a time, so that a steady frame may add to them.
#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

#include <boost/container/list.hpp>
#include <boost/container/map.hpp>

namespace sprawl::entity::detail {

template <class T>
using List = boost::container::list<T, memory::ContainerAllocator<T>>;

template <class Key, class Value, class Less = std::less<>>
using OrderedMap = boost::container::map<Key, Value, Less, memory::ContainerAllocator<std::pair<const Key, Value>>>;

[[nodiscard]] inline std::string_view view_of(const String& text) { return {text.data(), text.size()}; }
[[nodiscard]] inline std::string_view view_of(std::string_view text) { return text; }
[[nodiscard]] inline String copy_of(std::string_view text) {
    return {text.data(), text.size(), memory::pools::gameplay};
}

struct LessText {
    using is_transparent = void;
    bool operator()(const auto& first, const auto& second) const { return view_of(first) < view_of(second); }
};

template <class Value>
using NameMap = OrderedMap<String, Value, LessText>;

}  // namespace sprawl::entity::detail
