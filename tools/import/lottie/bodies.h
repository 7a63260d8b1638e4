// What each type of layer draws.
#pragma once

#include <sprawl/import/lottie/reading.h>
#include <sprawl/import/lottie/stage.h>

#include <map>

namespace sprawl::import::lottie {

[[nodiscard]] Body read_shapes(Reading& reading, const Json& layer);

/// A file's fonts, and the outlines of any letters that it carries itself.
struct Typefaces {
    Typefaces(const Json& file, const ui::Fonts& loaded);

    ui::Fonts fonts;
    std::map<std::string, Json, std::less<>> by_name;
    std::map<std::array<std::string_view, 3>, Json> letters;  ///< By family, style and letter.
};

[[nodiscard]] Body read_text(Reading& reading, const Json& layer, const Typefaces& typefaces);

}  // namespace sprawl::import::lottie
