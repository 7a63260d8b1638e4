#pragma once

#include <sprawl/city/detail/site/street_map.h>
#include <sprawl/city/style.h>

namespace sprawl::city {

/// A description with what is worked out once for the whole of it. Threads: read-only once made.
struct Site {
    /// Leaves out, and lists in the facts, whatever lies nowhere in the world or has no size.
    Site(Description source, Style chosen);
    Site(const Site&) = delete;
    Site& operator=(const Site&) = delete;

    /// Whether a building other than `ignored` stands within `margin` of a point.
    [[nodiscard]] bool is_built_on(Point point, double margin, const Building* ignored = nullptr) const;
    /// Of the tallest building other than `ignored` over a point; 0 if there is none.
    [[nodiscard]] double built_height(Point point, const Building* ignored) const;
    [[nodiscard]] bool has_feature(FeatureKind kind, Point point, double reach) const;
    /// How thickly signs cover a place, from 0 to 1.
    [[nodiscard]] double neon(Point point) const;
    /// The same for the small things on walls, roofs and pavements.
    [[nodiscard]] double dressing(Point point) const;
    /// The same for plants and what stands in gardens and yards, which is alike all over a city.
    [[nodiscard]] double greenery() const {
        return std::clamp(description.dressing * style.streets.dressing, 0.0, 1.0);
    }

    Description description;
    Style style;
    Terrain terrain;
    Density density;
    StreetMap streets;
    GridIndex buildings;
    GridIndex areas;
    GridIndex features;
};

}  // namespace sprawl::city
