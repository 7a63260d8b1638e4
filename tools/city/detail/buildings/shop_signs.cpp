#include <sprawl/city/detail/buildings/sign_fitter.h>

namespace sprawl::city {
namespace {

// Shares of the storey: boards go over the fascias of the shop front's pattern.
constexpr double kFasciaBottom = 0.735, kFasciaHeight = 0.21;

class Shopfitter : SignFitter {
public:
    explicit Shopfitter(Model& building)
        : SignFitter(building, "shops"), fascia_(kFasciaBottom * building.shop_height) {}

    void fit(const Wall& wall) {
        const double bay = wall.width() / wall.shop_bays;
        const auto shop_in = [&](int index) { return mapped_shop(wall, (index + 0.5) / wall.shop_bays, bay / 2); };
        for (int first = 0, bays = 0; first < wall.shop_bays; first += bays) {
            const bool is_double = random.chance(0.55) && first + 1 < wall.shop_bays;
            const Feature *shop = shop_in(first), *next = is_double ? shop_in(first + 1) : nullptr;
            bays = is_double && !(shop && next) ? 2 : 1;
            const Board front{wall.at((first + bays / 2.0) / wall.shop_bays), wall.facing(), fascia_};
            add_fascia(front, bays * bay - 0.5, shop ? shop : next);
            add_shelter(front, bays * bay - 0.5);
            if (first > 0 && model.dressing > 0.25) {
                put(Prop::pilaster, {wall.at(double(first) / wall.shop_bays), wall.facing(), 0},
                    stretch(1, model.shop_height / kModelFloor, 1), wall.solid->look.base);
            }
        }
    }

private:
    void add_fascia(const Board& front, double width, const Feature* shop) {
        const double height = kFasciaHeight * model.shop_height, depth = 0.125 * random.whole(1, 3);
        const LetterKind kind = random.chance(style.signs.tubes) ? LetterKind::tube
                                : random.chance(0.6)             ? LetterKind::block
                                                                 : LetterKind::roman;
        Rgb colour = random.pick(style.palette.neon);
        if (kind != LetterKind::tube && random.chance(0.6)) colour = random.pick(style.palette.shop_lights);
        const Rgb board = random.pick(style.palette.sign_boards);
        const std::vector<format::Letter> name = capitals_of(shop ? shop->name : "");
        const Board face{front.middle + front.facing * depth, front.facing, fascia_ + 0.125 * height};
        if (shop && write_outlines(shop->name, face, width - 0.3, 0.75 * height, colour)) {
            put(Prop::cube, front, stretch(width, height, depth), board);
        } else if (name.empty()) {
            colour = print(width > 5.6 * height ? SignShape::long_fascia : SignShape::short_fascia, front,
                           stretch(width, height, depth));
        } else {
            const double size = std::min(std::floor((width - 0.3) / width_of(name, kind) * 64) / 64, 0.5625);
            put(Prop::cube, front, stretch(width, height, depth), board);
            write(name, kind, {front.middle + front.facing * depth, front.facing, fascia_ + (height - size) / 2}, size,
                  colour);
        }
        const Point outside = front.middle + front.facing * 0.5;
        if (random.chance(0.55 * density * density)) {
            glow(outside, fascia_, colour, 380, 12, front.facing);
        } else if (random.chance(0.3 + 0.7 * density)) {
            glow(outside, 2.25, random.pick(style.palette.shop_lights), 130, 9, front.facing);
        }
    }

    void add_shelter(const Board& front, double width) {
        const double roll = random.unit();
        const Rgb canvas = random.pick(style.palette.awnings);
        if (roll < 0.32) {
            put(roll < 0.12 ? Prop::striped_awning : Prop::awning, front, stretch(width, 0.75, 1), canvas);
        } else if (roll < 0.32 + 0.25 * density) {
            put(Prop::canopy, front, stretch(width / kModelBay, 1, 1), {});
            if (!random.chance(style.signs.light_strips)) return;
            put(Prop::light_cube, {front.middle + front.facing * kCanopyReach, front.facing, fascia_ - 0.15625},
                stretch(width, 0.0625, 0.03125), random.pick(style.palette.neon));
        }
    }

    double fascia_;
};

}  // namespace

void add_shop_signs(Model& model) {
    Shopfitter fitter(model);
    for (const Wall& wall : model.walls) {
        if (wall.shop_bays > 0 && wall.top() >= model.shop_height) fitter.fit(wall);
    }
}

}  // namespace sprawl::city
