#pragma once

#include <sprawl/core/result.h>
#include <sprawl/memory/containers.h>

#include <span>
#include <string_view>

namespace sprawl::ui {

namespace detail {
struct Face;
}

/// Fonts in order of preference: each character is set in the first that has it. Copies are cheap.
/// Threads: any number may read it at once.
class Fonts {
public:
    static constexpr std::size_t kMost = 16;

    /// DejaVu Sans, which is built in: Latin, Greek, Cyrillic, Arabic, Hebrew, Armenian, Georgian and many symbols.
    [[nodiscard]] static Fonts standard();

    /// Puts a copy of a TrueType or OpenType file last. Fails with `bad_input`, or with `full` after kMost.
    [[nodiscard]] Result<> add(std::span<const std::byte> file);

    /// Whether each character of the UTF-8 is in some font. Those in none are left out of a text.
    [[nodiscard]] bool cover(std::string_view text) const;
    /// In any letter case.
    [[nodiscard]] bool have_family(std::string_view name) const;

    [[nodiscard]] std::span<const Shared<const detail::Face>> faces() const { return {faces_.data(), faces_.size()}; }

private:
    StaticVector<Shared<const detail::Face>, kMost> faces_;
};

}  // namespace sprawl::ui
