#include <sprawl/city/detail/buildings/model.h>

namespace sprawl::city {
namespace {

using format::Finish;
using Window = format::WindowLayout;

constexpr Rgb kShutterPaints[] = {
    {0.03f, 0.08f, 0.05f}, {0.09f, 0.05f, 0.03f}, {0.07f, 0.12f, 0.17f}, {0.42f, 0.41f, 0.37f}, {0.16f, 0.035f, 0.03f}};

/// The parts that all the walls of one solid share. Each is chosen whether or not it is used.
struct Kit {
    Kit(const Tile& tile, const Look& look, Random random) {
        const bool is_masonry = look.facade->finish <= Finish::stone && look.facade->windows.width < 0.75f;
        const Rgb metal = between(look.wall, grey(random.chance(0.5) ? 0.45f : 0.03f), 0.6f);
        const auto one_of = [&](Family family, Rgb tint) { return Pick{random.pick(tile.props[family]), tint}; };
        has_joinery = is_masonry;
        sill = one_of(Family::sill, look.trim);
        head = is_masonry ? one_of(Family::lintel, look.trim) : one_of(Family::window_shade, metal);
        frame = is_masonry ? one_of(Family::surround, look.trim) : one_of(Family::curtain_frame, metal);
        apron = one_of(Family::apron, between(look.wall, look.trim, 0.4f));
        shutters = one_of(Family::shutters, random.pick(kShutterPaints));
        balcony = one_of(Family::balcony, look.trim);
        bracket = one_of(Family::bracket, look.trim);
        quoins = one_of(Family::quoins, look.trim);
        const bool has_space = look.facade->windows.width < 0.46f && look.facade->scale <= Scale::street;
        has_shutters = has_space && random.chance(look.facade->finish == Finish::plaster ? 0.6 : 0.2);
        has_heads = is_masonry || look.facade->windows.height < 0.8f;
    }

    Pick sill{}, head{}, frame{}, apron{}, shutters{}, balcony{}, bracket{}, quoins{};
    bool has_joinery = false;
    bool has_shutters = false;
    bool has_heads = false;
};

/// Dresses one wall, a kind of part at a time and column by column, which is the order that compresses best.
class WallDresser {
public:
    WallDresser(const Model& model, const Wall& wall, Random& random)
        : model_(model),
          wall_(wall),
          facade_(*wall.solid->look.facade),
          kit_(model.tile, wall.solid->look, Random(mix(model.setting.seed, seed_of("kit")))),
          random_(random),
          level_(model.dressing),
          facing_(wall.facing()),
          bay_(wall.width() / wall.bays) {
        const double highest = 14 + 450 * level_ * level_ * level_;
        floors_ = std::clamp(int((highest - wall.bottom) / wall.floor_height), 0, wall.floors);
        for (int column = 0; column < wall.bays; ++column) {
            const double neighbour = model.tile.site.built_height(at(column + 0.5, 0.8), &model.building);
            lowest_.push_back(std::max(int(std::ceil((neighbour - wall.bottom) / wall.floor_height)), 0));
        }
        std::ranges::copy_if(model.hoardings, std::back_inserter(boards_),
                             [&](const Hoarding& board) { return board.wall == &wall; });
        is_taken_.resize(std::size_t(wall.bays));
    }

    void dress() {
        if (facade_.scale == Scale::house) return dress_house();
        if (facade_.relief == Relief::balconies) add_balconies();
        if (facade_.relief == Relief::fire_escape && wall_.faces_street && wall_.bays >= 2) add_fire_escape();
        if (!kit_.has_joinery) add_curtain_wall();
        if (kit_.has_joinery) add_joinery();
        if (facade_.finish != Finish::metal) add_belongings();
        if (facade_.finish != Finish::metal && wall_.solid->bottom == 0) add_services();
    }

private:
    [[nodiscard]] Point at(double bays, double out = 0) const {
        return between(wall_.from, wall_.to, bays / wall_.bays) + facing_ * out;
    }
    [[nodiscard]] double y_of(double floors) const { return wall_.bottom + floors * wall_.floor_height; }
    [[nodiscard]] static float3 sized(double x, double y) {
        return stretch(rounded(x, 1.0 / 64), rounded(y, 1.0 / 64), 1);
    }

    /// Whether no neighbour or sign is in front of a cell, or of its middle part.
    [[nodiscard]] bool is_clear(int column, int floor, double margin = 0.2) const {
        return floor >= lowest_[std::size_t(column)] && std::ranges::none_of(boards_, [&](const Hoarding& board) {
                   return board.start * wall_.bays < column + 1 - margin && board.end * wall_.bays > column + margin &&
                          board.bottom < y_of(floor + 1 - margin) && board.top > y_of(floor + margin);
               });
    }

    /// Calls `visit(floor)` for each clear cell of a column.
    void up_column(int column, auto&& visit) const {
        for (int floor = 0; floor < floors_; ++floor) {
            if (is_clear(column, floor)) visit(floor);
        }
    }

    /// Calls `visit(floor, window)` for each of them with a window that the kit suits.
    void up_windows(int column, auto&& visit) const {
        up_column(column, [&](int floor) {
            const auto [facade, cut] = wall_.cell(column, floor);
            if (facade && (facade == &facade_ || (kit_.has_joinery && facade->finish <= Finish::stone)))
                visit(floor, facade->windows_of(cut));
        });
    }

    /// `fit(window)` gives the part's height in its floor, as a share, and its scale.
    void add_to_cells(const Pick& part, bool even_if_taken, auto&& fit) const {
        for (int column = 0; column < wall_.bays; ++column) {
            if (is_taken_[std::size_t(column)] && !even_if_taken) continue;
            const Point place = at(column + 0.5);
            up_windows(column, [&](int floor, const Window& window) {
                const auto [rise, scale] = fit(window);
                if (scale.y > 0) model_.place(part, {place, y_of(floor + double(rise)), facing_, scale});
            });
        }
    }

    [[nodiscard]] float3 scale_to(const Window& window, bool is_tall) const {
        return sized(window.width * bay_ / kModelWindow.out,
                     is_tall ? window.height * wall_.floor_height / kModelWindow.y : 1);
    }

    /// `rise` is a share of the window's height.
    void add_to_windows(const Pick& part, double rise, bool even_if_taken) const {
        const bool is_tall = model_.tile.props.facts(part.prop).size.y > 1;
        add_to_cells(part, even_if_taken, [&](const Window& window) {
            return std::pair(window.sill + rise * window.height, scale_to(window, is_tall));
        });
    }

    void dress_house() {
        add_to_windows(kit_.sill, 0, true);
        if (level_ < 0.2) return;
        add_to_windows(kit_.has_shutters ? kit_.shutters : kit_.head, kit_.has_shutters ? 0 : 1, true);
        add_stack({model_.tile.props[Family::riser][random_.whole(0, 1)]}, 0.2 / bay_);
        if (wall_.floors > 1 && random_.chance(0.5))
            model_.place(model_.tile.pick(Family::fixture, random_),
                         {at(wall_.bays - 0.3 / bay_), y_of(1.375), facing_});
    }

    [[nodiscard]] bool is_shaft() const { return facade_.scale == Scale::tower && wall_.top() > 48; }

    void add_joinery() {
        add_to_windows(kit_.sill, 0, false);
        if (level_ > 0.25 && facade_.windows.height < 0.8f) add_to_windows(kit_.head, 1, true);
        if (kit_.has_shutters && level_ > 0.45) {
            add_to_windows(kit_.shutters, 0, true);
        } else if (level_ > 0.6 && !is_shaft()) {
            add_to_windows(kit_.frame, 0, true);
        }
        if (level_ > 0.8 && !is_shaft()) {
            add_to_cells(kit_.apron, false, [&](const Window& window) {
                const double under_sill = window.sill * wall_.floor_height - 0.25;
                return std::pair(0.02,
                                 sized(window.width * bay_ / kModelWindow.out, under_sill > 0.4 ? under_sill : 0));
            });
        }
        if (level_ < 0.45 || !wall_.faces_street) return;
        const bool has_cornice =
            wall_.solid->look.cornice > 0 && floors_ == wall_.floors && wall_.solid->roof.shape == RoofShape::flat;
        for (int column = 1; has_cornice && column < wall_.bays; ++column) {
            if (is_clear(column, floors_ - 1)) model_.place(kit_.bracket, {at(column), wall_.top(), facing_});
        }
        if (facade_.windows.width < 0.55f && !kit_.has_shutters) add_up_both_ends(kit_.quoins, 0.28);
    }

    void add_curtain_wall() {
        const float3 whole = sized(bay_ / kModelWindow.out, wall_.floor_height / kModelWindow.y);
        add_to_cells(kit_.frame, true, [&](const Window&) { return std::pair(0, whole); });
        if (level_ <= 0.6 || !kit_.has_heads || (facade_.finish == Finish::metal && is_shaft())) return;
        add_to_cells(kit_.head, false,
                     [&](const Window& window) { return std::pair(window.sill + window.height, sized(whole.x, 1)); });
    }

    void add_up_both_ends(const Pick& part, double inset) const {
        add_stack(part, inset / bay_);
        add_stack(part, wall_.bays - inset / bay_);
    }

    void add_stack(const Pick& part, double bays) const {
        up_column(int(bays), [&](int floor) {
            model_.place(part, {at(bays), y_of(floor), facing_, stretch(1, wall_.floor_height / kModelFloor, 1)});
        });
    }

    void add_balconies() {
        const int stride = wall_.bays < 4 ? 3 : random_.whole(2, 3);
        for (int column = (wall_.bays - 1) % stride / 2; column < wall_.bays; column += stride) {
            is_taken_[std::size_t(column)] = true;
            up_windows(column, [&](int floor, const Window&) {
                if (floor == 0 || !is_clear(column, floor, -0.1)) return;
                model_.place(kit_.balcony, {at(column + 0.5), y_of(floor), facing_, sized(bay_ / kModelBay, 1)});
                for (const double side : {0.28, 0.72}) {
                    if (random_.chance(0.6 * level_))
                        model_.place(model_.tile.pick(Family::balcony_thing, random_),
                                     {at(column + side, 0.7), y_of(floor) + 0.1, facing_});
                }
            });
        }
    }

    void add_fire_escape() {
        const int column = random_.whole(1, wall_.bays - 1);
        is_taken_[std::size_t(column - 1)] = is_taken_[std::size_t(column)] = true;
        for (int floor = 1; floor < wall_.floors; ++floor) {
            if (is_clear(column - 1, floor, -0.1) && is_clear(column, floor, -0.1))
                model_.place(Prop::fire_escape, {at(column), y_of(floor), facing_,
                                                 stretch(bay_ / kModelBay, wall_.floor_height / kModelFloor, 1)});
        }
    }

    /// What the people inside have hung out, which thins out with height. Neighbours tend to have the same things.
    void add_belongings() {
        const Tile& tile = model_.tile;
        const bool is_lived_in = model_.building.use != BuildingUse::office && facade_.scale != Scale::works;
        const double share = level_ * random_.range(0.3, 0.75) * (is_lived_in ? 1 : 0.4);
        const std::array usual{tile.pick(Family::window_thing, random_), tile.pick(Family::window_thing, random_),
                               tile.pick(Family::window_thing, random_)};
        const bool has_piers = facade_.windows.width < 0.62f && facade_.relief != Relief::piers && !kit_.has_shutters;
        for (int column = 0; column < wall_.bays; ++column) {
            if (is_taken_[std::size_t(column)]) continue;
            up_windows(column, [&](int floor, const Window& window) {
                const double chance =
                    share * (1 - (facade_.relief == Relief::balconies ? 0.8 : 1) * ramp(30, 60, y_of(floor)));
                if (y_of(floor) < 2.5) return;
                if (kit_.has_joinery && random_.chance(chance)) {
                    const Pick thing =
                        random_.chance(0.7) ? random_.pick(usual) : tile.pick(Family::window_thing, random_);
                    const bool fits_window = tile.props.facts(thing.prop).size.x > 1.22f;
                    model_.place(thing, {at(column + 0.5), y_of(floor + double(window.sill)), facing_,
                                         fits_window ? scale_to(window, true) : float3(1.0f)});
                }
                if (!has_piers || column == 0 || is_taken_[std::size_t(column - 1)] ||
                    wall_.elevation.has_pier(column) || !random_.chance(0.45 * chance))
                    return;
                const bool is_sign = wall_.shop_bays > 0 && floor < 2 && random_.chance(0.8);
                model_.place(tile.pick(is_sign ? Family::small_sign : Family::fixture, random_),
                             {at(column), y_of(floor + 0.375), facing_});
            });
        }
    }

    /// Drainpipes, ducts and cables.
    void add_services() {
        if (is_shaft()) return;
        const std::span<const Prop> risers = model_.tile.props[Family::riser];
        const double margin = (1 - facade_.windows.width) * bay_ / 2;
        if (margin > 0.4 && random_.chance(level_ + 0.2))
            add_stack({random_.pick(wall_.faces_street ? risers.first(3) : risers)},
                      std::min(margin - 0.2, 0.66) / bay_);
        if (!random_.chance(0.7 * level_) || floors_ < 2 || facade_.relief == Relief::bands) return;
        const Pick cable = model_.tile.pick(Family::cable_run, random_);
        for (int column = 0; column < wall_.bays; ++column) {
            if (is_clear(column, 0))
                model_.place(cable, {at(column + 0.5, 0.06), y_of(0.98), facing_, stretch(bay_ / kModelBay, 1, 1)});
        }
    }

    const Model& model_;
    const Wall& wall_;
    const Facade& facade_;
    Kit kit_;
    Random& random_;
    double level_;
    Point facing_;
    double bay_;
    int floors_ = 0;
    std::vector<Hoarding> boards_;
    std::vector<int> lowest_;     ///< For each column, the first floor that stands clear of the neighbours,
    std::vector<bool> is_taken_;  ///< and whether it has balconies or a fire escape.
};

}  // namespace

void dress_facades(const Model& model) {
    constexpr double kAllRound = 0.6;
    Random random(mix(model.setting.seed, seed_of("facades")));
    for (const Wall& wall : model.walls) {
        const Scale scale = wall.solid->look.facade->scale;
        const bool is_seen = wall.faces_street || (model.dressing > kAllRound && scale != Scale::house);
        if (is_seen && wall.bays > 0 && wall.floors > 0) WallDresser(model, wall, random).dress();
    }
}

}  // namespace sprawl::city
