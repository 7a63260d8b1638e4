#include <sprawl/reflect/settings.h>

namespace sprawl::reflection {

Setting Settings::Entry::view() const {
    const std::string_view both{letters.data(), letters.size()};
    return {both.substr(0, name_size),
            std::holds_alternative<std::string_view>(value) ? Value{both.substr(name_size)} : value};
}

void Settings::add(const Setting& setting) {
    Entry entry{String{setting.name.data(), setting.name.size(), entries_.get_allocator()}, setting.name.size(),
                setting.value};
    if (auto* text = std::get_if<std::string_view>(&entry.value)) {
        entry.letters.append(text->begin(), text->end());
        *text = {};
    }
    entries_.push_back(std::move(entry));
}

void Settings::add_differences(const Type& type, const void* object, const void* baseline, std::string_view prefix) {
    using Path = Text<400>;
    for (const Property& property : type.properties()) {
        const Field& field = property.field;
        const std::byte* ours = static_cast<const std::byte*>(object) + property.offset;
        const std::byte* theirs = baseline ? static_cast<const std::byte*>(baseline) + property.offset : nullptr;
        if (field.kind == Kind::nested) {
            add_differences(*field.type, ours, theirs, Path{prefix, property.name, '.'});
            continue;
        }
        // By hash, which goes by bits and so tells 0 from -0.
        const Value value = field.read(ours);
        if (!theirs || hash_of(value) != hash_of(field.read(theirs))) add({Path{prefix, property.name}, value});
    }
}

}  // namespace sprawl::reflection
