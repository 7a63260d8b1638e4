#include <sprawl/city/detail/buildings/model.h>
#include <sprawl/city/detail/geometry/random.h>

#include <cctype>

namespace sprawl::city {
namespace {

constexpr Rgb kNeons[] = {{1, 0.03f, 0.32f}, {0.02f, 0.62f, 1}, {1, 0.06f, 0.03f}, {1, 0.42f, 0.04f}, {0.45f, 0.08f, 1},
                          {0.03f, 1, 0.55f}, {1, 0.03f, 0.32f}, {0.02f, 0.62f, 1}, {1, 0.72f, 0.45f}, {0.08f, 0.2f, 1}};
constexpr Rgb kCanvases[] = {{0.25f, 0.02f, 0.02f}, {0.02f, 0.1f, 0.05f}, {0.02f, 0.04f, 0.14f},
                             {0.03f, 0.03f, 0.03f}, {0.45f, 0.4f, 0.3f},  {0.4f, 0.16f, 0.02f}};
constexpr Rgb kBoards[] = {{0.012f, 0.012f, 0.015f},
                           {0.02f, 0.02f, 0.025f},
                           {0.06f, 0.01f, 0.012f},
                           {0.01f, 0.02f, 0.06f},
                           {0.01f, 0.04f, 0.03f}};
constexpr Rgb kShopLights[] = {{1, 0.7f, 0.4f}, {1, 0.8f, 0.58f}, {0.8f, 0.9f, 1}};
constexpr std::string_view kTrades[] = {
    "BAR",   "CAFE",   "NOODLES", "SUSHI", "DELI",  "HOTEL",   "CLUB",   "ARCADE", "PIZZA",   "RAMEN",
    "BOOKS", "JAZZ",   "DINER",   "PAWN",  "TACOS", "KARAOKE", "CLINIC", "VINYL",  "24H",     "REPAIR",
    "GRILL", "TATTOO", "MARKET",  "OPTIC", "TEA",   "CINEMA",  "DATA",   "GYM",    "BAKERY",  "LOUNGE",
    "MOTEL", "SAUNA",  "RADIO",   "CURRY", "PHOTO", "DISCO",   "OYSTER", "BARBER", "LAUNDRY", "BISTRO",
    "GAMES", "CAMERA", "FLORIST", "BAO",   "WINE",  "POOL",    "THEATRE"};
constexpr std::string_view kBrands[] = {"KOVU",  "ZENTRA", "ORBIX",  "LUMO",  "VEXA",  "NAKIRO", "HALCYO",
                                        "QUILL", "MIRAI",  "TESSEL", "AXORA", "JUNO",  "OKARI",  "NYX",
                                        "SOLVA", "RYKO",   "EMBER",  "IONA",  "DRIFT", "VOLTA 9"};

/// Neighbours get different trades: the list's length is prime, and a step along any street moves through it.
std::string_view trade_at(Point place) {
    static_assert(std::size(kTrades) == 47);
    constexpr double kShopWidth = 3;
    const auto step = [](double metres) { return std::size_t((metres + kWorldLimitMetres + 64) / kShopWidth); };
    return kTrades[(step(place.x) * 3 + step(place.z) * 20) % std::size(kTrades)];
}

/// A name in the letters that the font has; empty if it needs others.
std::string spell(std::string_view name) {
    constexpr std::size_t kLongestName = 18;
    std::string letters;
    for (const char character : name) {
        if (std::uint8_t(character) > 127) return {};
        const char capital = char(std::toupper(character));
        if (capital == ' ' || glyph(capital)) letters += capital;
    }
    if (letters.size() > kLongestName) letters.resize(std::min(letters.rfind(' ', kLongestName), kLongestName));
    return letters;
}

/// Part of a wall, from one share of its width to another.
using Stretch = std::pair<double, double>;

/// An upright surface to put letters on.
struct Board {
    Point middle;
    Point facing;
    double bottom;
};

class SignWriter {
public:
    explicit SignWriter(Model& model)
        : model_(model),
          random_(mix(model.setting.seed, seed_of("signs"))),
          neon_(model.tile.site.neon(model.setting.position)) {}

    void dress() {
        for (const Wall& wall : model_.walls) {
            if (wall.shop_bays > 0) dress_shops(wall);
            const bool has_room = wall.top() - wall.bottom > 7 && wall.width() > 6;
            if (!wall.faces_street || model_.shop_height == 0 || !has_room || wall.bottom > 35) continue;
            Stretch taken;
            if (random_.chance(0.42 * neon_ * neon_))
                taken = add_billboard(wall, wall.bottom + 2, random_.range(7, 18));
            if (wall.shop_bays > 0) add_blades(wall, taken);
            if (wall.solid == model_.solids.data() && random_.chance(0.14 * neon_)) add_roof_hoarding(wall);
        }
        constexpr double kSkylineHeight = 85;
        if (model_.setting.height < kSkylineHeight) return;
        const bool is_masonry = model_.solids[0].look.facade->finish <= format::Finish::concrete;
        const bool is_stepped = is_masonry && model_.solids.size() > 3;
        if (is_stepped && random_.chance(model_.setting.height / 220)) return flood_crown();
        if (random_.chance(0.1 + 0.7 * neon_)) light_tower();
        for (const Wall& wall : model_.walls) {
            const double height = wall.top() - wall.bottom;
            if (height > 70 && wall.width() > 20 && random_.chance(0.5 * (neon_ - 0.6)))
                add_billboard(wall, wall.bottom + 0.4 * height, 28);
        }
    }

private:
    void put(Prop prop, const Board& board, float3 scale, Rgb tint, float distance) const {
        model_.place(
            prop, {board.middle, board.bottom, board.facing, scale, tint, 0, distance, distance >= kLowRiseDistance});
    }

    /// `step` leads from one letter to the next, in metres to the right and up. The first row's middle is the board's.
    void write(std::string_view text, Board board, double size, ProfilePoint step, Rgb colour) const {
        constexpr double kDistancePerMetre = 320;
        const Point right = -right_of(board.facing) * step.out;
        board.middle = board.middle - right * ((double(text.size()) - 1) / 2);
        for (const char character : text) {
            if (const std::optional<Prop> letter = glyph(character))
                put(*letter, board, float3(float(size)), colour, float(std::ceil(size) * kDistancePerMetre));
            board.middle = board.middle + right;
            board.bottom += step.y;
        }
    }

    void glow(Point position, double y, Rgb colour, double candela, double range,
              std::optional<Point> facing = {}) const {
        model_.tile.add_glow(position, model_.floor_y + y, between(colour, grey(1), 0.04f) * candela, range, facing);
    }

    /// The name of a shop that the map has behind a stretch of wall.
    [[nodiscard]] std::string mapped_name(const Wall& wall, double share, double half_width) const {
        constexpr double kShopDepth = 12;
        const Site& site = model_.tile.site;
        const Point door = wall.at(share);
        for (const std::uint32_t index : site.features.find(around(door, kShopDepth))) {
            const Feature& shop = site.description.features[index];
            const Point offset = shop.position - door;
            const bool is_behind =
                std::abs(leftward(offset, wall.facing())) < half_width && dot(offset, wall.facing()) < 2;
            if (shop.kind == FeatureKind::shop && is_behind) return spell(shop.name);
        }
        return {};
    }

    std::string invented_name(Point place) {
        const std::string trade(trade_at(place));
        return random_.chance(0.35) ? std::string(random_.pick(kBrands)) + " " + trade : trade;
    }

    /// Boards go over whole bays, hiding the fascias that the shop front's pattern has there.
    void dress_shops(const Wall& wall) {
        constexpr double kFasciaBottom = 0.735, kFasciaHeight = 0.21;
        const double bay = wall.width() / wall.shop_bays, fascia = kFasciaBottom * model_.shop_height;
        if (wall.top() < model_.shop_height) return;
        for (int first = 0, bays = 0; first < wall.shop_bays; first += bays) {
            bays = std::min(random_.whole(1, 3), wall.shop_bays - first);
            const double share = (first + bays / 2.0) / wall.shop_bays, width = bays * bay - 0.5;
            if (random_.chance(0.3 + 0.5 * neon_))
                glow(wall.at(share, 0.2), 2.4, random_.pick(kShopLights), 80, 8, wall.facing());
            if (random_.chance(0.25))
                put(Prop::awning, {wall.at(share), wall.facing(), fascia}, stretch(width, 1, 1),
                    random_.pick(kCanvases), 0);
            std::string name = mapped_name(wall, share, bays * bay / 2);
            if (name.empty() && random_.chance(0.7 * neon_ * neon_)) name = invented_name(wall.at(share));
            const double size =
                std::min(std::floor(width / (kGlyphWidth * (double(name.size()) + 1)) * 16) / 16, 0.625);
            if (name.empty() || size < 0.25) continue;
            const Rgb colour = random_.chance(0.4 + neon_) ? random_.pick(kNeons) : Rgb{1, 0.8f, 0.55f};
            const double depth = 0.14, height = kFasciaHeight * model_.shop_height;
            put(Prop::cube, {wall.at(share), wall.facing(), fascia}, stretch(width, height, depth),
                random_.pick(kBoards), 0);
            write(name, {wall.at(share, depth), wall.facing(), fascia + (height - size) / 2}, size,
                  {size * kGlyphWidth, 0}, colour);
            if (random_.chance(0.7)) glow(wall.at(share, 0.4), fascia, colour, 380, 12, wall.facing());
        }
    }

    /// Upright signs that stand out from the wall and are read along the street.
    void add_blades(const Wall& wall, Stretch taken) {
        constexpr double kWallPerBlade = 10, kThickness = 0.25;
        const int places = std::max(int(wall.width() / kWallPerBlade), 1);
        for (int place = 0; place < places; ++place) {
            const double share = (place + (random_.chance(0.5) ? 0.08 : 0.7)) / places;
            if (share > taken.first && share < taken.second) continue;
            const std::string_view text = random_.chance(0.7) ? trade_at(wall.at(share)) : random_.pick(kBrands);
            const double bottom = model_.shop_height + random_.range(0.6, 2.5);
            const double room = (wall.top() - bottom) / (1.2 * double(text.size()) + 1);
            const double size = rounded(std::min(random_.range(0.7, 0.9 + 0.8 * neon_), room), 0.125),
                         pitch = 1.2 * size;
            const double height = pitch * double(text.size()) + 0.6 * size, width = 1.45 * size;
            if (!random_.chance(0.75 * neon_) || size < 0.5) continue;
            const Point middle = wall.at(share, 0.35 + width / 2), along = direction(wall.from, wall.to);
            const Rgb letters = random_.pick(kNeons), frame = random_.pick(kNeons);
            put(Prop::cube, {middle - along * (kThickness / 2), along, bottom}, stretch(width, height, kThickness),
                random_.pick(kBoards), kSignDistance);
            for (const double y : {bottom + 0.3, bottom + height - 0.4})
                put(Prop::cube, {wall.at(share), wall.facing(), y}, stretch(0.1, 0.1, 0.4), kBoards[0], 0);
            for (const Point facing : {along, -along}) {
                const Point face = middle + facing * (kThickness / 2);
                put(Prop::neon_frame, {face, facing, bottom + 0.1},
                    stretch((width - 0.15) / kNeonFrameSize.out, (height - 0.2) / kNeonFrameSize.y, 1), frame,
                    kSignDistance);
                write(text, {face, facing, bottom + height - 1.4 * size}, size, {0, -pitch}, letters);
            }
            model_.hoardings.push_back({&wall, share, share, bottom, bottom + height});
            glow(wall.at(share, width + 1.4), bottom + 0.3 * height, letters, 550 * size, 16);
        }
    }

    void put_picture(const Board& board, double width, double height) {
        model_.place(Prop::billboard, {board.middle,
                                       board.bottom,
                                       board.facing,
                                       stretch(width, height, 1),
                                       {},
                                       std::uint8_t(random_.bits()),
                                       kLowRiseDistance,
                                       true});
    }

    Stretch add_billboard(const Wall& wall, double bottom, double widest) {
        constexpr double kDepth = 0.5, kBezel = 0.2;
        const double width = std::min(wall.width() - 2, widest);
        const double height =
            std::min(width * (widest > 18 || random_.chance(0.4) ? 1.5 : 0.56), wall.top() - bottom - 1);
        if (height < 0.4 * width) return {};
        const double share = 0.5 + random_.spread(0.5) * (1 - (width + 1) / wall.width());
        put(Prop::cube, {wall.at(share), wall.facing(), bottom - kBezel},
            stretch(width + 2 * kBezel, height + 2 * kBezel, kDepth), kBoards[0], kLowRiseDistance);
        put_picture({wall.at(share, kDepth + 0.04), wall.facing(), bottom}, width, height);
        glow(wall.at(share, 1), bottom + 0.3 * height, between(random_.pick(kNeons), grey(1), 0.25f),
             std::min(9 * width * height, 1500.0), 18, wall.facing());
        const double half = (width / 2 + 0.5) / wall.width();
        model_.hoardings.push_back({&wall, share - half, share + half, bottom - kBezel, bottom + height + kBezel});
        return {share - half, share + half};
    }

    void add_roof_hoarding(const Wall& wall) {
        const double scale = std::min(wall.width() / 12, 1.5);
        if (wall.solid->roof.shape != RoofShape::flat || wall.top() > 60 || !wall.solid->covers(wall.at(0.5, -5)))
            return;
        put(Prop::hoarding_frame, {wall.at(0.5, -1), wall.facing(), wall.top()}, float3(float(scale)), {}, 0);
        put_picture({wall.at(0.5, -0.97), wall.facing(), wall.top() + 2 * scale}, 10 * scale, 5 * scale);
    }

    /// Floodlights on the terraces of a stepped tower's top storeys.
    void flood_crown() {
        constexpr double kOut = 4.5, kSpacing = 13, kLongestThrow = 45;
        constexpr int kMost = 24;
        const Rgb colour =
            random_.chance(0.6 * neon_) ? between(random_.pick(kNeons), grey(1), 0.1f) : Rgb{1, 0.76f, 0.48f};
        int count = 0;
        for (const Wall& wall : model_.walls) {
            const double rise = std::min(wall.top() - wall.bottom, kLongestThrow);
            if (wall.top() < 0.68 * model_.setting.height || wall.width() < 6 || rise < 5) continue;
            const int lights = std::max(int(wall.width() / kSpacing), 1);
            for (int light = 0; light < lights && count < kMost; ++light, ++count) {
                model_.tile.add_floodlight(wall.at((light + 0.5) / lights, kOut),
                                           model_.floor_y + wall.top() - rise - 2, colour * (330 * rise),
                                           1.3 * rise + 8);
            }
        }
    }

    /// Strips round the setbacks or up the corners, and a name near the top.
    void light_tower() {
        constexpr double kStrip = 0.375;
        const Rgb colour = random_.chance(neon_) ? random_.pick(kNeons) : Rgb{1, 0.75f, 0.45f};
        const bool up_corners = random_.chance(0.35 * neon_);
        const double lowest = model_.setting.height * (random_.chance(neon_) ? 0.5 : 0.85);
        for (const Solid& solid : model_.solids) {
            if (solid.eaves < lowest || area(solid.plan) < 40) continue;
            const double y = solid.eaves + 0.5;
            if (solid.roof.shape != RoofShape::flat && solid.roof.shape != RoofShape::pyramidal) continue;
            const Paint strip{material::light_strip, colour};
            model_.body.add_moulding(solid.plan.outer, true, {{0, y}, {0.25, y + kStrip}, {0, y + 2 * kStrip}}, strip);
            for (Shape* far : {&model_.shell, &model_.block})
                far->add_moulding(solid.plan.outer, true, {{0.25, y}, {0.25, y + 2 * kStrip}}, strip);
        }
        const Wall* highest = nullptr;
        for (const Wall& wall : model_.walls) {
            if (wall.top() < lowest || wall.width() < 12) continue;
            if (!highest || wall.top() > highest->top()) highest = &wall;
            if (!up_corners) continue;
            put(Prop::light_cube, {wall.from, wall.facing(), wall.bottom},
                stretch(kStrip, wall.top() - wall.bottom, kStrip), colour, kSkylineDistance);
        }
        if (!highest || !random_.chance(0.8 * neon_ * neon_)) return;
        const std::string_view brand = random_.pick(kBrands);
        const Rgb letters = random_.pick(kNeons);
        for (const Wall& wall : model_.walls) {
            const double size = std::min(rounded(wall.width() / (kGlyphWidth * (double(brand.size()) + 1)), 0.25), 6.0);
            if (wall.solid != highest->solid || wall.width() < 12 || wall.top() - wall.bottom < size + 3) continue;
            put(Prop::cube, {wall.at(0.5), wall.facing(), wall.top() - size - 2},
                stretch(wall.width() - 0.5, size + 1.6, 0.45), kBoards[1], kLowRiseDistance);
            model_.hoardings.push_back({&wall, 0, 1, wall.top() - size - 2, wall.top()});
            write(brand, {wall.at(0.5, 0.45), wall.facing(), wall.top() - size - 1.2}, size, {size * kGlyphWidth, 0},
                  letters);
        }
    }

    Model& model_;
    Random random_;
    double neon_;
};

}  // namespace

void add_signs(Model& model) { SignWriter(model).dress(); }

}  // namespace sprawl::city
