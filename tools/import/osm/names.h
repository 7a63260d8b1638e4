// Which of an object's names can be shown.
#pragma once

#include <sprawl/import/osm/tag_values.h>
#include <sprawl/ui/text.h>

#include <map>

namespace sprawl::import::osm {

/// Each choice is the local name if the fonts have all of it, or else the English one, or else none.
class Names {
public:
    Names(ui::Fonts fonts, city::Description& city, Warnings& warnings)
        : fonts_{std::move(fonts)}, city_{city}, warnings_{warnings} {}

    [[nodiscard]] std::string for_text(const Tags& tags, std::string_view source) const;
    /// Adds its outlines to the city, unless the builder's own capitals spell it.
    [[nodiscard]] std::string for_sign(const Tags& tags, std::string_view source);

private:
    [[nodiscard]] std::vector<city::Polygon> outlines_of(std::string_view name);

    ui::Fonts fonts_;
    city::Description& city_;
    Warnings& warnings_;
    std::map<std::pair<const void*, uint>, std::vector<city::Polygon>> glyphs_;  ///< By font and index.
};

}  // namespace sprawl::import::osm
