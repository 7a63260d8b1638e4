#include <sprawl/city/detail/buildings/sign_fitter.h>
#include <sprawl/city/detail/materials.h>

namespace sprawl::city {

void SignFitter::put(Prop prop, const Board& board, float3 scale, Rgb tint, float distance) const {
    model.place(prop,
                {board.middle, board.bottom, board.facing, scale, tint, 0, distance, distance >= kDetailDistance});
}

double SignFitter::width_of(std::span<const format::Letter> text, LetterKind kind) {
    double width = 0;
    for (const format::Letter& letter : text) width += advance_of(letter, typeface_of(kind));
    return width;
}

void SignFitter::write_letter(const format::Letter& letter, LetterKind kind, const Board& board, double size,
                              Rgb colour) const {
    constexpr double kDistancePerMetre = 320;
    for (const format::Glyph* part : {letter.glyph, letter.mark}) {
        if (part)
            put(glyph(*part, kind), board, float3(float(size)), colour, float(std::ceil(size) * kDistancePerMetre));
    }
}

void SignFitter::write(std::span<const format::Letter> text, LetterKind kind, Board board, double size,
                       Rgb colour) const {
    const Point half_step = -right_of(board.facing) * (size / 2);
    board.middle = board.middle - half_step * width_of(text, kind);
    for (const format::Letter& letter : text) {
        const Point step = half_step * advance_of(letter, typeface_of(kind));
        write_letter(letter, kind, {board.middle + step, board.facing, board.bottom}, size, colour);
        board.middle = board.middle + step * 2;
    }
}

std::vector<format::Letter> SignFitter::capitals_of(const std::string& name) const {
    return spell(model.tile.site.description.lettering.contains(name) ? "" : name);
}

bool SignFitter::write_outlines(const std::string& name, const Board& board, double width, double height,
                                Rgb colour) const {
    constexpr double kStandOff = 0.03;
    const auto found = model.tile.site.description.lettering.find(name);
    if (found == model.tile.site.description.lettering.end()) return false;
    Bounds ink = kNoBounds;
    for (const Polygon& polygon : found->second) ink = joined(ink, bounds_of(polygon.outer));
    const double scale = std::min(width / (ink.max.x - ink.min.x), height / (ink.max.z - ink.min.z));
    Shape shape(model.body.origin());
    const auto at = [&](Point point) {
        const Point offset = (point - centre(ink)) * scale;
        return shape.local(board.middle + board.facing * kStandOff - right_of(board.facing) * offset.x,
                           board.bottom + height / 2 - offset.z);
    };
    for (Polygon polygon : found->second) {
        orient(polygon);
        for (const auto& [a, b, c] : model.tile.overlay.triangles(polygon))
            shape.add_flat({at(a), at(b), at(c)}, {material::letter_face, colour});
    }
    model.tile.add_mesh(
        std::move(shape),
        {.position = {.y = model.floor_y}, .kind = format::SurfaceKind::prop, .source = model.building.source}, {},
        prefab::Collider::none());
    return true;
}

void SignFitter::glow(Point position, double y, Rgb colour, double candela, double range,
                      std::optional<Point> facing) const {
    model.tile.add_glow(position, model.floor_y + y, between(colour, grey(1), 0.04f) * candela, range, facing);
}

bool SignFitter::claim(const Wall& wall, double share, double width, double bottom, double height) const {
    const double half = width / 2 / wall.width();
    const Hoarding wanted{&wall, share - half, share + half, bottom, bottom + height};
    const auto crosses = [&](const Hoarding& other) {
        return other.wall == &wall && other.start < wanted.end && other.end > wanted.start &&
               other.bottom < wanted.top && other.top > wanted.bottom;
    };
    const auto is_hidden = [&](double at) {
        return model.tile.site.built_height(wall.at(at, 1.5), &model.building) > bottom;
    };
    if (wanted.start < 0 || wanted.end > 1 || bottom < wall.bottom || wanted.top > wall.top() ||
        std::ranges::any_of(model.hoardings, crosses) || is_hidden(wanted.start) || is_hidden(wanted.end)) {
        return false;
    }
    model.hoardings.push_back(wanted);
    return true;
}

Rgb SignFitter::print(SignShape shape, const Board& board, float3 size, int row, float distance) const {
    const PrintedSign& sign = model.tile.signage.at(shape, board.middle, row);
    put(sign.prop, board, size, {}, distance);
    return sign.glow;
}

void SignFitter::advertise(const Board& board, double width, double height) {
    constexpr double kDepth = 0.75, kBezel = 0.25, kMetresPerLight = 22;
    const Board face{board.middle + board.facing * kDepth, board.facing, board.bottom};
    const float distance = width * height > 500 ? kSkylineDistance : kLowRiseDistance;
    put(Prop::cube, {board.middle, board.facing, board.bottom - kBezel},
        stretch(width + 2 * kBezel, height + 2 * kBezel, kDepth), grey(0.03f), kDetailDistance);
    Rgb colour = random.pick(style.palette.neon);
    const int choice = random.whole(0, 255);
    if (width < 16 && random.chance(style.signs.screens)) {
        model.place(Prop::billboard, {face.middle + face.facing * 0.125,
                                      face.bottom,
                                      face.facing,
                                      stretch(width, height, 1),
                                      {},
                                      std::uint32_t(choice),
                                      distance,
                                      true});
    } else {
        colour = print(height > width ? SignShape::tall_poster : SignShape::wide_poster, face,
                       stretch(width, height, 0.25), choice, distance);
    }
    const int lights = int(std::ceil(height / kMetresPerLight));
    const double area = width * height / lights;
    for (int light = 0; light < lights; ++light) {
        model.tile.add_screen_light(face.middle + face.facing * 0.5,
                                    model.floor_y + face.bottom + height * (light + 0.4) / lights, face.facing,
                                    between(colour, grey(1), 0.12f) * (22 * area), std::sqrt(area));
    }
}

const Feature* SignFitter::mapped_shop(const Wall& wall, double share, double half_width) const {
    constexpr double kShopDepth = 12;
    const Site& site = model.tile.site;
    const Point door = wall.at(share);
    for (const std::uint32_t index : site.features.find(around(door, kShopDepth))) {
        const Feature& shop = site.description.features[index];
        const Point offset = shop.position - door;
        const bool is_behind =
            std::abs(leftward(offset, wall.facing())) <= half_width && dot(offset, wall.facing()) < 2;
        if (shop.kind == FeatureKind::shop && is_behind) return &shop;
    }
    return nullptr;
}

}  // namespace sprawl::city
