#include <sprawl/city/detail/buildings/sign_fitter.h>

namespace sprawl::city {
namespace {

constexpr double kSignThickness = 0.25, kGap = 0.5;

class SignHanger : SignFitter {
public:
    explicit SignHanger(Model& building) : SignFitter(building, "signs") {}

    void dress(const Wall& wall) {
        const double billboards = style.signs.billboards * model.tile.site.density.bustle(model.setting.position);
        if (wall.width() < 6 || wall.bottom > 35) return;
        if (wall.blank && random.chance(0.3 * billboards)) add_billboard(wall, true);
        if (!wall.faces_street || model.shop_height == 0) return;
        for (double length = 0; length < wall.width(); length += 30) {
            if (random.chance(0.5 * billboards * billboards)) add_billboard(wall, false);
        }
        if (wall.shop_bays > 0 && wall.bays > 0) {
            add_projecting_signs(wall);
            add_tenants(wall);
        }
        if (wall.solid == model.solids.data() && random.chance(0.22 * billboards)) add_roof_sign(wall);
    }

private:
    /// A sign that is read along the street, held off the wall by two arms.
    [[nodiscard]] Board hang(const Wall& wall, double share, double bottom, double width, double height) const {
        for (const double y : {bottom + 0.125, bottom + height - 0.25})
            put(Prop::cube, {wall.at(share), wall.facing(), y}, stretch(0.09375, 0.09375, kGap + 0.125), grey(0.02f));
        const Point along = direction(wall.from, wall.to);
        return {wall.at(share, kGap + width / 2) - along * (kSignThickness / 2), along, bottom};
    }

    /// They stand between the windows, in up to three layers.
    void add_projecting_signs(const Wall& wall) {
        constexpr double kWallPerSign = 5.5;
        const int stride = std::max(int(std::round(kWallPerSign * wall.bays / wall.width())), 1);
        for (int line = random.whole(0, stride - 1); line <= wall.bays; line += stride) {
            const double margin = 0.5 / wall.width(), share = std::clamp(double(line) / wall.bays, margin, 1 - margin);
            double bottom = model.shop_height + 0.375 * random.whole(1, 5);
            for (int layer = 0; layer < 3 && random.chance((layer == 0 ? 0.85 : 0.55) * density * density +
                                                           (layer == 0 ? 0.1 * density : 0));
                 ++layer) {
                const double roll = random.unit();
                const double height = roll < 0.18 * density && layer == 0     ? add_stack(wall, share, bottom)
                                      : roll < 0.45 * style.signs.tubes + 0.1 ? add_tube_blade(wall, share, bottom)
                                                                              : add_box(wall, share, bottom, layer);
                bottom += height + random.whole(1, 4);
            }
        }
    }

    /// Each of these returns the height that it took.
    double add_box(const Wall& wall, double share, double bottom, int layer) {
        const SignShape shape = random.pick(std::array{SignShape::blade, SignShape::blade, SignShape::blade,
                                                       SignShape::short_fascia, SignShape::plaque});
        const double grown = 1 + density * (random.range(0, 0.7) + 0.3 * layer);
        const double width = rounded(grown * (shape == SignShape::short_fascia ? 2.4 : 0.9), 0.125);
        const double height = width / aspect_of(shape);
        if (!claim(wall, share, 0.75, bottom, height)) return 0;
        const Rgb colour =
            print(shape, hang(wall, share, bottom, width, height), stretch(width, height, kSignThickness), layer);
        if (width * height > 4 && layer < 2)
            glow(wall.at(share, width + 1.25), bottom + height / 2, colour, 60 * width * height, 14);
        return height;
    }

    /// A board for each business upstairs.
    double add_stack(const Wall& wall, double share, double bottom) {
        const SignShape shape = random.chance(0.5) ? SignShape::plaque : SignShape::short_fascia;
        const double width = shape == SignShape::plaque ? 1.25 : 2.5, each = width / aspect_of(shape),
                     pitch = each + 0.125;
        const int count = random.whole(3, 6);
        if (!claim(wall, share, 0.75, bottom, count * pitch)) return 0;
        Board board = hang(wall, share, bottom, width, count * pitch);
        put(Prop::cube, {wall.at(share, kGap - 0.125), wall.facing(), bottom}, stretch(0.125, count * pitch, 0.125),
            grey(0.02f));
        Rgb colour;
        for (int row = 0; row < count; ++row, board.bottom += pitch)
            colour = print(shape, board, stretch(width, each, kSignThickness), row, kSignDistance / 2);
        glow(wall.at(share, width + 1.25), bottom + count * pitch / 2, between(colour, grey(1), 0.3f), 300, 12);
        return count * pitch;
    }

    /// Bent tubes, which spell the mapped shop's name if it is short.
    double add_tube_blade(const Wall& wall, double share, double bottom) {
        constexpr std::size_t kMostLetters = 9;
        const Feature* shop = mapped_shop(wall, share, 3);
        const std::string& invented = random.pick(random.chance(0.7) ? style.words.trades : style.words.brands);
        std::vector<format::Letter> text = capitals_of(shop ? shop->name : "");
        if (text.empty() || text.size() > kMostLetters) text = spell(invented);
        const double size = rounded(random.range(0.6, 0.7 + 0.8 * density), 0.125), pitch = 1.3 * size;
        const double height = pitch * double(text.size()) + 0.6 * size, width = 1.45 * size;
        const Rgb letters = random.pick(style.palette.neon), frame = random.pick(style.palette.neon);
        if (!claim(wall, share, 0.75, bottom, height)) return 0;
        const Board back = hang(wall, share, bottom, width, height);
        put(Prop::cube, back, stretch(width, height, kSignThickness), random.pick(style.palette.sign_boards),
            kSignDistance);
        for (Board face : {Board{back.middle + back.facing * kSignThickness, back.facing, bottom + 0.1},
                           Board{back.middle, -back.facing, bottom + 0.1}}) {
            put(Prop::neon_frame, face,
                stretch((width - 0.15) / kNeonFrameSize.out, (height - 0.2) / kNeonFrameSize.y, 1), frame,
                kSignDistance);
            face.bottom = bottom + height - 1.45 * size;
            for (const format::Letter& letter : text) {
                write_letter(letter, LetterKind::tube, face, size, letters);
                face.bottom -= pitch;
            }
        }
        glow(wall.at(share, width + 1.4), bottom + 0.3 * height, letters, 500 * size, 16);
        return height;
    }

    /// Boards between the lower floors.
    void add_tenants(const Wall& wall) {
        const double bay = wall.width() / wall.bays;
        for (int floor = 1; floor < std::min(wall.floors, 4); ++floor) {
            for (int line = 1; line < wall.bays; line += 2) {
                if (!random.chance(0.4 * density * density * density / floor)) continue;
                const SignShape shape = random.chance(0.5) ? SignShape::long_fascia : SignShape::short_fascia;
                const double height = shape == SignShape::long_fascia ? 1 : 1.25, width = height * aspect_of(shape);
                const Board board{wall.at(double(line) / wall.bays, 0.25), wall.facing(),
                                  wall.bottom + floor * wall.floor_height - 0.5};
                if (width < 4.5 * bay && claim(wall, double(line) / wall.bays, width, board.bottom, height))
                    print(shape, board, stretch(width, height, 0.5), floor);
            }
        }
    }

    void add_billboard(const Wall& wall, bool is_at_top) {
        const bool is_tall = random.chance(0.55);
        const double width =
            rounded(std::min(wall.width() - 2, is_tall ? random.range(5, 11) : random.range(8, 17)), 0.25);
        const double height = is_tall ? 2 * width : width / 2, lift = random.range(2, 14);
        const double bottom = rounded(
            is_at_top ? wall.top() - height - 1.5 : std::min(wall.bottom + lift, wall.top() - height - 1), 0.25);
        const double share = 0.5 + random.spread(0.5) * (1 - (width + 1) / wall.width());
        if (claim(wall, share, width + 0.5, bottom - 0.25, height + 0.5))
            advertise({wall.at(share), wall.facing(), bottom}, width, height);
    }

    /// A poster or bare letters, on a scaffold.
    void add_roof_sign(const Wall& wall) {
        const double scale = rounded(std::min(wall.width() / 12, 1.5), 0.125);
        if (wall.solid->roof.shape != RoofShape::flat || wall.top() > 70 || !wall.solid->covers(wall.at(0.5, -6)))
            return;
        put(Prop::hoarding_frame, {wall.at(0.5, -2), wall.facing(), wall.top()}, float3(float(scale)), {},
            kDetailDistance);
        const Board board{wall.at(0.5, -2), wall.facing(), wall.top() + 2 * scale};
        if (!random.chance(0.8 * style.signs.tubes)) {
            const Rgb colour =
                print(SignShape::wide_poster, board, stretch(10 * scale, 5 * scale, 0.25), 0, kLowRiseDistance);
            return glow(wall.at(0.5, -5), board.bottom + 2, colour, 350, 14);
        }
        const Rgb colour = random.pick(style.palette.neon);
        for (int row = 0; const auto* words : {&style.words.trades, &style.words.brands}) {
            const std::vector<format::Letter> text = spell(random.pick(*words));
            const double size = scale * std::min(9.5 / width_of(text, LetterKind::tube), row == 0 ? 1.25 : 3.0);
            write(text, LetterKind::tube, {board.middle, board.facing, board.bottom + 1.75 * scale * row},
                  rounded(size, 0.125), row == 0 ? random.pick(style.palette.neon) : colour);
            ++row;
        }
        glow(wall.at(0.5, -3), board.bottom + 2, colour, 700, 18);
    }
};

}  // namespace

void add_street_signs(Model& model) {
    SignHanger hanger(model);
    for (const Wall& wall : model.walls) hanger.dress(wall);
}

}  // namespace sprawl::city
