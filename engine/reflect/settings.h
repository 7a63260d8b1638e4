// Values by name, apart from any object: instance data, changes and saves.
#pragma once

#include <sprawl/reflect/describe.h>

#include <boost/container/list.hpp>

#include <ranges>

namespace sprawl::reflection {

/// It owns neither its name nor its text.
struct Setting {
    template <class T>
    Setting(std::string_view property_path, const T& from) : name{property_path}, value{to_value(from)} {}

    std::string_view name;
    Value value;
};

/// A list that owns its names and texts. It grows by small blocks, so a steady frame may fill one.
/// Threads: any jobs may read at once; a change needs it alone.
class Settings {
public:
    explicit Settings(memory::Source& source) : entries_{source} {}

    void add(const Setting& setting);
    /// Adds the properties of `object` that differ from those of `baseline`, or all if that is null. Each name is the
    /// prefix and then the property's path.
    void add_differences(const Type& type, const void* object, const void* baseline, std::string_view prefix = {});
    void clear() { entries_.clear(); }

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    /// A range of `Setting`, in the order of adding.
    [[nodiscard]] auto all() const { return entries_ | std::views::transform(&Entry::view); }

private:
    struct Entry {
        [[nodiscard]] Setting view() const;

        String letters;  ///< The name, and then the value if that is text.
        std::size_t name_size;
        Value value;
    };

    boost::container::list<Entry, memory::ContainerAllocator<Entry>> entries_;
};

}  // namespace sprawl::reflection
