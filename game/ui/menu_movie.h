#pragma once

#include <sprawl/ui/movie.h>

namespace sprawl::game {

struct MenuRow {
    std::string_view name;
    std::string_view label;
    bool is_choice = false;  ///< It shows the value of its name, between two arrows.
};

/// It is shown while its value `is_open` is set. Using a row sends the row's name, with 1, or with -1 for the choice
/// before. Key::back sends the first row's.
[[nodiscard]] Shared<ui::Movie> make_menu_movie(const ui::Fonts& fonts, std::span<const MenuRow> rows);

}  // namespace sprawl::game
