#pragma once

#include <sprawl/city/detail/buildings/model.h>
#include <sprawl/city/detail/props/glyphs.h>

namespace sprawl::city {

/// An upright surface.
struct Board {
    Point middle;
    Point facing;
    double bottom;
};

/// The ways of fixing signs to one building. A wall's hoardings keep them clear of each other.
struct SignFitter {
    SignFitter(Model& building, std::string_view purpose)
        : model(building),
          style(building.tile.site.style),
          random(mix(building.setting.seed, seed_of(purpose))),
          density(building.tile.site.neon(building.setting.position)) {}

    void put(Prop prop, const Board& board, float3 scale, Rgb tint, float distance = 0) const;
    /// Of letters one metre tall.
    [[nodiscard]] static double width_of(std::span<const format::Letter> text, LetterKind kind);
    /// Centred on the board.
    void write(std::span<const format::Letter> text, LetterKind kind, Board board, double size, Rgb colour) const;
    void write_letter(const format::Letter& letter, LetterKind kind, const Board& board, double size, Rgb colour) const;
    /// A mapped name in the stroke font; empty if it has outlines instead.
    [[nodiscard]] std::vector<format::Letter> capitals_of(const std::string& name) const;
    /// Centres a name that has outlines in a part of a board, and says whether it has any.
    bool write_outlines(const std::string& name, const Board& board, double width, double height, Rgb colour) const;
    void glow(Point position, double y, Rgb colour, double candela, double range,
              std::optional<Point> facing = {}) const;

    /// Takes a part of a wall, unless it has a sign already, or a neighbour stands in front of it.
    bool claim(const Wall& wall, double share, double width, double bottom, double height) const;
    /// Returns the colour of its light.
    Rgb print(SignShape shape, const Board& board, float3 size, int row = 0, float distance = 0) const;
    /// A poster or a moving screen, which lights what is before it.
    void advertise(const Board& board, double width, double height);

    /// The shop that the map has behind a stretch of wall; null if there is none.
    [[nodiscard]] const Feature* mapped_shop(const Wall& wall, double share, double half_width) const;

    Model& model;
    const Style& style;
    Random random;
    double density;  ///< As Site::neon().
};

/// Fascias, awnings, canopies and pilasters.
void add_shop_signs(Model& model);
/// Blades, stacks, tenants' boards, billboards and roof signs.
void add_street_signs(Model& model);
/// Giant adverts, names, light strips and floodlights.
void add_tower_signs(Model& model);

}  // namespace sprawl::city
