#pragma once

#include <sprawl/entity/detail/small_blocks.h>
#include <sprawl/memory/shared_bytes.h>
#include <sprawl/reflect/settings.h>

namespace sprawl::entity {

constexpr std::uint32_t kSaveVersion = 1;
constexpr std::size_t kMostSaveBytes = 32_MB;

/// A game's state, as named sections of named values. Since they go by name, a save outlives changes to the types: a
/// new property keeps its default, and one that has gone is passed over.
///
///     Save save;
///     save.put("player", player);
///     entities.save(save);
///     files.write(path, std::move(save));
///
/// It grows by small blocks, so a frame may fill one. Threads: any jobs may read at once; a change needs it alone.
class Save {
public:
    template <reflection::Described T>
    void put(std::string_view section, const T& object) {
        reflection::Settings all{memory::pools::gameplay};
        all.add_differences(reflection::type_of<T>(), &object, nullptr);
        put_settings(section, std::move(all));
    }

    /// Sets the properties that were saved, and leaves the others. Returns false if there is no such section.
    template <reflection::Described T>
    bool get(std::string_view section, T& object) const {
        const reflection::Settings* const saved = find(section);
        if (!saved) return false;
        for (const reflection::Setting& setting : saved->all()) restore(reflection::type_of<T>(), &object, setting);
        return true;
    }

    /// Sets one saved property, if the type still has it. A value that no longer fits is left out with a warning.
    static void restore(const reflection::Type& type, void* object, const reflection::Setting& setting);

    /// Replaces any section of that name.
    void put_settings(std::string_view section, reflection::Settings settings);
    [[nodiscard]] const reflection::Settings* find(std::string_view section) const;
    void erase(std::string_view section);
    /// Pairs of a name and its settings, in order of name.
    [[nodiscard]] const auto& sections() const { return sections_; }

    /// Of the file that it was read from, for messages.
    [[nodiscard]] std::string_view path() const { return detail::view_of(path_); }

    // These two are for background jobs.
    [[nodiscard]] memory::SharedBytes encode() const;
    /// Tells an empty, a foreign, a truncated and a damaged file apart, and names it. Another version is `unsupported`.
    [[nodiscard]] static Result<Save> decode(std::span<const std::byte> bytes, std::string_view path);

private:
    detail::NameMap<reflection::Settings> sections_{memory::pools::gameplay};
    String path_ = detail::copy_of("the save");
};

}  // namespace sprawl::entity
