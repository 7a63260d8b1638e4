// Cuts a car's windows, lamps and seams from its panels, and adds what stands out from them.
#include <sprawl/city/detail/geometry/lettering.h>
#include <sprawl/city/detail/props/cars/car_coats.h>
#include <sprawl/city/detail/props/cars/car_form.h>
#include <sprawl/math/functions.h>

#include <ranges>

namespace sprawl::city {
namespace {

using namespace car_coats;
using enum CarKind;
using enum CarDetail;

constexpr int kX = 0, kY = 1, kZ = 2;
constexpr float kSeam = 0.005f;  ///< Half the width of a shut line.
constexpr float kLampGap = 0.014f;

Field over(int axis, float limit) {
    return [=](float3 point) { return limit - point[axis]; };
}
Field under(int axis, float limit) {
    return [=](float3 point) { return point[axis] - limit; };
}
Field deeper(const Field& field, float depth) {
    return [=](float3 point) { return field(point) + depth; };
}
Field shallower(const Field& field, float depth) {
    return [=](float3 point) { return -field(point) - depth; };
}

class Coachwork {
public:
    Coachwork(CarKind kind, CarDetail detail)
        : kind_(kind),
          detail_(detail),
          size_(size_of(kind)),
          form_(size_),
          hull_(form_.wrap_hull(detail)),
          cabin_(form_.wrap_cabin(detail)) {}

    CarBody build() && {
        glaze();
        if (kind_ == pickup) sink_bed();
        if (size_.load > 0) add_load_box();
        if (detail_ >= rough) {
            cut_arches();
            cut_head_lamps();
            cut_tail_lamps();
            cut_bumpers();
        }
        if (detail_ == full) {
            cut_seams();
            add_interior();
        }
        if (detail_ >= plain) add_fittings();
        if (kind_ == taxi) add_taxi_sign();
        if (detail_ >= plain) press_creases();
        hull_.draw(body_, {material::car_paint});
        cabin_.draw(body_, {material::car_paint});
        const float3 floor(size_.half_width - 0.28f, size_.sill + 0.25f, size_.half_length - 0.3f);
        body_.add_box({-floor.x, size_.sill - 0.02f, -floor.z}, floor, plastic(0.008f));
        const float3 seat(0.36f, std::min(size_.roof - 0.88f, size_.belt - 0.28f), middle_pillar() + 0.3f);
        return {std::move(body_),          std::move(lamps_),         std::move(brake_lamps_),
                std::move(indicators_[0]), std::move(indicators_[1]), seat};
    }

private:
    [[nodiscard]] Field field(float (CarForm::*face)(float3) const) const {
        return [this, face](float3 point) { return (form_.*face)(point); };
    }
    [[nodiscard]] Region softened(const Region& sides, float radius) const {
        return detail_ == full ? rounded_region(sides, radius) : sides;
    }
    [[nodiscard]] bool is_rugged() const { return kind_ == off_roader || kind_ == pickup || is_tall(); }
    [[nodiscard]] bool is_tall() const { return kind_ == van || kind_ == lorry; }
    [[nodiscard]] float front_door_end() const { return size_.axles[1] - form_.arch_radius() - 0.13f; }
    [[nodiscard]] float middle_pillar() const {
        return front_door_end() - (size_.doors == 1 ? 1.25f : 1.1f) +
               (kind_ == van     ? 0.35f
                : kind_ == lorry ? 0.65f
                                 : 0);
    }

    /// Glass in a frame. `sides` go round it, and `where` keeps it to one face of the cabin.
    void add_window(const Region& sides, const Field& where, Paint frame, std::span<const float> pillars = {}) {
        constexpr float kFrame = 0.024f;
        Region outer = softened(sides, 0.05f), inner;
        for (const Field& side : outer) inner.push_back(deeper(side, kFrame));
        outer.push_back(where);
        Skin window = cabin_.cut(outer);
        if (detail_ < plain) return window.draw(body_, gloss());
        Skin glass = window.cut(inner);
        if (detail_ == full) {
            for (Field& side : inner) side = deeper(side, -kFrame / 2);
            window.cut(inner).draw(body_, plastic(0.008f));
        }
        window.draw(body_, frame);
        for (const float z : pillars) {
            const Field lean = [=, this](float3 point) { return point.z - z + 0.16f * (point.y - size_.belt); };
            const Skin pillar = glass.cut({deeper(lean, -0.045f), shallower(lean, 0.045f)});
            pillar.draw(body_, plastic(0.012f));
            if (detail_ == full) pillar.lining().draw(body_, plastic());
        }
        glass.draw(body_, detail_ == full ? Paint{material::car_glass, {0.26f, 0.32f, 0.31f}} : gloss());
    }

    void glaze() {
        const Field side = field(&CarForm::cabin_side), roof = field(&CarForm::roof), deck = field(&CarForm::deck);
        const Field front = field(&CarForm::windscreen), rear = field(&CarForm::rear_window);
        const Field foot = shallower(deck, -0.012f);
        const bool has_boot = kind_ == saloon || kind_ == taxi;
        const Field end = is_tall()        ? over(kZ, middle_pillar() + 0.06f)
                          : kind_ == coupe ? over(kZ, -1.05f)
                                           : deeper(rear, has_boot             ? 0.13f
                                                          : kind_ == hatchback ? 0.3f
                                                                               : 0.17f);
        std::vector pillars{middle_pillar()};
        if (size_.doors == 2 && kind_ != pickup) pillars.push_back(middle_pillar() - 0.86f);
        const bool has_brightwork = kind_ == saloon || kind_ == estate || kind_ == off_roader;
        add_window({foot, deeper(front, 0.075f), deeper(roof, is_tall() ? 0.3f : 0.075f), end}, over(kX, 0.3f),
                   has_brightwork ? chrome() : plastic(), pillars);
        const float middle = (size_.cabin[1] + size_.cabin[2]) / 2;
        add_window({foot, deeper(side, 0.07f), deeper(roof, is_tall() ? 0.22f : 0.04f), over(kX, -1)}, over(kZ, middle),
                   plastic());
        add_window({shallower(deck, kind_ == van ? -0.2f : -0.06f), deeper(side, 0.11f),
                    deeper(roof, is_tall() ? 0.22f : 0.065f), over(kX, kind_ == van ? 0.05f : -1)},
                   under(kZ, middle), plastic());
        if (kind_ == coupe) std::exchange(cabin_, {}).draw(body_, gloss());
        if (detail_ < full) return;
        cabin_.lining().draw(body_, plastic(0.05f));
        hull_.cut({shallower(deck, 0.03f), deeper(field(&CarForm::cabin), 0.012f)}).draw(body_, plastic(0.025f));
    }

    void sink_bed() {
        const float3 low(0.19f - size_.half_width, size_.tail - 0.42f, 0.27f - size_.half_length);
        const float3 high(-low.x, size_.tail - 0.005f, size_.cabin[0] - 0.1f);
        hull_.cut({over(kY, size_.tail - 0.1f), under(kX, high.x), over(kZ, low.z), under(kZ, high.z)});
        for (int side = 0; std::array<float3, 4> face : box_faces(low, high)) {
            std::ranges::reverse(face);
            if (side++ != 3) body_.add_flat(face, plastic(0.03f));
        }
    }

    void add_load_box() {
        const float3 low(-size_.half_width - 0.05f, size_.tail - 0.12f, -size_.half_length),
            high(-low.x, size_.load, size_.cabin[0]);
        body_.add_box(low, high, {material::car_trim, grey(0.62f)});
        if (detail_ == outline) return;
        const float middle = (low.z + high.z) / 2;
        for (const float side : {-1.0f, 1.0f}) {
            const float x = side * (high.x + 0.01f);
            add_lettering(body_, "KESTREL", {x, high.y - 0.7f, middle}, {0, 0, -2.7f * side}, {0, 0.5f, 0},
                          gloss({0.4f, 0.03f, 0.02f}));
            if (detail_ == rough) continue;
            add_lettering(body_, "CITY FREIGHT 24H", {x, high.y - 1.25f, middle}, {0, 0, -2.6f * side}, {0, 0.2f, 0},
                          plastic());
            for (const float z : {low.z, high.z})
                body_.add_tube({x, low.y, z}, {x, high.y, z}, 0.045f, 0.045f, 4, chrome(0.5f));
            for (const float y : {low.y, high.y})
                body_.add_tube({x, y, low.z}, {x, y, high.z}, 0.045f, 0.045f, 4, chrome(0.5f));
        }
        // A roller door.
        for (float y = low.y + 0.05f; detail_ >= plain && y < high.y; y += 0.25f)
            body_.add_box({low.x + 0.1f, y, low.z - 0.008f}, {high.x - 0.1f, y + 0.015f, low.z}, plastic(0.12f));
    }

    void cut_arches() {
        for (const std::size_t axle : {0, 1}) {
            const Field arch = [=, this](float3 point) { return form_.arch(point, axle); };
            hull_.cut({arch});
            if (detail_ >= plain && (is_rugged() || detail_ == full))
                hull_.cut({deeper(arch, is_rugged() ? -0.055f : -0.008f)}).draw(body_, plastic(0.025f));
            // The well, which is a tunnel from side to side.
            const int pieces = detail_ == rough ? 3 : 8;
            const auto rim = [&](int piece, float side) {
                const float angle = radians(180.0f) * float(std::clamp(piece, 0, pieces)) / float(pieces);
                const float radius = form_.arch_radius() + 0.012f;
                float3 point(0, size_.wheel_radius + radius * sin(angle), size_.axles[axle] + radius * cos(angle));
                if (piece < 0 || piece > pieces) point.y = size_.sill;
                point.x = side * (form_.flank(point) + 0.012f);
                return point;
            };
            for (int piece = -1; piece <= pieces; ++piece)
                body_.add_flat({rim(piece, 1), rim(piece + 1, 1), rim(piece + 1, -1), rim(piece, -1)}, plastic(0.006f));
            const float3 wall(size_.half_width - 0.3f, 0, form_.arch_radius());
            body_.add_box(float3(0, size_.sill, size_.axles[axle]) - wall,
                          float3(0, size_.wheel_radius + wall.z, size_.axles[axle]) + wall, plastic(0.006f));
        }
    }

    /// A lens, and the same again for when it is lit.
    void add_lens(const Skin& lens, Paint unlit, Rgb light, float way) {
        lens.draw(body_, unlit);
        Shape lit;
        lens.draw(lit, {material::car_lamp, light});
        lamps_.append(lit, {0, 0.002f, 0.006f * way});
    }

    /// Over the outer end of a lamp.
    void add_indicators(Skin lamp, float way) {
        Shape lens, both;
        lamp.cut({over(kX, size_.half_width - (way > 0 ? 0.25f : 0.21f))})
            .draw(lens, {material::car_signal, {0.8f, 0.22f, 0.005f}});
        both.append(lens, {0, 0.006f, 0.014f * way});
        const prefab::Surface surface = both.take();
        for (const auto corners : surface.indices | std::views::chunk(3)) {
            std::array face{surface.vertices[corners[0]], surface.vertices[corners[1]], surface.vertices[corners[2]]};
            for (prefab::Vertex& corner : face) corner.position.x *= 1.006f;
            indicators_[face[0].position.x > 0 ? 0 : 1].add_face(face, material::car_signal);
        }
    }

    /// Takes a lamp from the hull, and leaves a dark gap round it.
    Skin cut_lamp(const Region& sides) {
        Region outline = softened(sides, 0.025f);
        Skin housing = hull_.cut(outline);
        if (detail_ < full) return housing;
        for (Field& side : outline) side = deeper(side, kLampGap);
        Skin lamp = housing.cut(outline);
        housing.draw(body_, plastic(0.005f));
        return lamp;
    }

    void cut_head_lamps() {
        const Field deck = field(&CarForm::deck);
        const float top = 0.03f + 0.15f * size_.fillet, depth = kind_ == coupe ? 0.1f : is_rugged() ? 0.16f : 0.125f;
        const float inner = 0.5f * size_.half_width;
        const Field slant = [=](float3 point) { return inner - point.x + 0.5f * (deck(point) + top); };
        const Field sweep = [=, this](float3 point) {
            return size_.half_length - 0.16f - 2.6f * size_.fillet - point.z - 1.2f * (deck(point) + top);
        };
        const Region sides{sweep, deeper(deck, top), slant, shallower(deck, top + depth)};
        Skin lamp = cut_lamp(sides);
        add_indicators(lamp, 1);
        constexpr Rgb kWhite{0.9f, 0.93f, 1};
        if (detail_ < full) return add_lens(lamp, gloss(grey(0.45f)), kWhite, 1);
        add_lens(lamp.cut({shallower(deck, top + 0.028f)}), gloss(grey(0.75f)), kWhite, 1);
        lamp.cut({shallower(sweep, 0.06f)}).draw(body_, gloss({0.6f, 0.2f, 0.01f}));
        // The bowls lie behind a cover of glass.
        lamp.draw(body_, {material::car_glass, grey(0.9f)});
        Region rim{shallower(shallower(deck, top + 0.028f), 0), shallower(shallower(sweep, 0.06f), 0)};
        for (const Field& side : softened(sides, 0.025f)) rim.push_back(deeper(side, kLampGap));
        lamp = lamp.sunk({-0.01f, 0, -0.035f}, rim, body_, chrome(0.3f));
        for (const float x : {inner + 0.07f, inner + 0.2f}) {
            const auto disc = [&](float radius) {
                const float middle = top + 0.012f + depth / 2;
                return rounded_region({over(kX, x - radius), deeper(deck, middle - radius), under(kX, x + radius),
                                       shallower(deck, middle + radius)},
                                      0.9f * radius);
            };
            add_lens(lamp.cut(disc(0.026f)), gloss({0.05f, 0.07f, 0.1f}), kWhite, 1);
            lamp.cut(disc(0.042f)).tilted({0, 0.6f, 0}).draw(body_, chrome(0.8f));
        }
        lamp.tilted({-0.4f, 0.3f, 0}).draw(body_, chrome(0.14f));
    }

    void cut_tail_lamps() {
        const Field deck = field(&CarForm::deck);
        const bool is_upright = is_tall() || kind_ == pickup, is_bar = kind_ == coupe || kind_ == off_roader;
        const float top = 0.06f + 0.35f * size_.fillet, depth = is_upright ? 0.4f : is_bar ? 0.12f : 0.14f;
        const float inner = is_bar ? -1 : size_.half_width - (is_upright ? 0.3f : 0.5f);
        const Field sweep = [=, this](float3 point) {
            return point.z + size_.half_length - (is_upright ? 0.24f : 0.5f) - (is_upright ? 0 : deck(point) + top);
        };
        Skin lamp = cut_lamp({sweep, deeper(deck, top), over(kX, inner), shallower(deck, top + depth)});
        add_indicators(lamp, -1);
        if (is_bar && detail_ >= plain) lamp.cut({under(kX, 0.3f * size_.half_width)}).draw(body_, gloss());
        if (detail_ == full) {
            const float band = top + 0.55f * depth;
            if (!is_bar) {
                lamp.cut({deeper(deck, band), shallower(deck, band + 0.03f), under(kX, inner + 0.24f)})
                    .draw(body_, gloss(grey(0.45f)));
            }
            lamp.cut({deeper(deck, top + 0.8f * depth)}).draw(body_, gloss({0.07f, 0.003f, 0.003f}));
            for (float rib = top + 0.028f; rib < top + depth; rib += 0.034f)
                lamp.cut({deeper(deck, rib), shallower(deck, rib + 0.013f)})
                    .tilted({0, 0.8f, 0})
                    .draw(body_, gloss({0.08f, 0.003f, 0.003f}));
        }
        add_lens(lamp, gloss({0.16f, 0.003f, 0.004f}), {0.45f, 0.004f, 0.004f}, -1);
        Shape braking;
        lamp.draw(braking, {material::car_signal, {0.9f, 0.008f, 0.005f}});
        brake_lamps_.append(braking, {0, 0.004f, -0.01f});
    }

    void add_grille(float low, float high, float inner, float outer, Paint bars) {
        const Field taper = [=](float3 point) { return point.x - outer + 0.25f * (high - point.y); };
        Region outline = softened({over(kY, low), taper, under(kY, high), over(kX, inner)}, 0.025f);
        outline.insert(outline.begin(), over(kZ, size_.half_length - 0.45f));
        Skin grille = hull_.cut(outline);
        if (detail_ < full) return grille.draw(body_, plastic(0.006f));
        grille.sunk({0, 0, -0.05f}, outline, body_, plastic(0.012f)).draw(body_, plastic(0.003f));
        for (float y = high - 0.02f; y > low + 0.02f; y -= 0.048f)
            grille.cut({under(kY, y), over(kY, y - 0.011f)}).tilted({0, 0.4f, 0}).draw(body_, bars);
    }

    void cut_bumpers() {
        const float width = size_.half_width, sill = size_.sill, bumper = sill + (is_rugged() ? 0.33f : 0.29f);
        if (kind_ != coupe) add_grille(bumper + 0.04f, size_.nose - 0.07f, -1, 0.45f * width, chrome(0.6f));
        add_grille(sill + 0.1f, bumper - 0.06f, -1, 0.52f * width, plastic(0.04f));
        if (detail_ == rough) return;
        add_grille(sill + 0.11f, bumper - 0.04f, 0.62f * width, 0.85f * width, plastic(0.04f));
        const Field rear = under(kZ, 0.4f - size_.half_length);
        hull_
            .cut({rear, over(kY, sill + 0.25f), under(kY, sill + 0.28f), over(kX, 0.55f * width),
                  under(kX, 0.78f * width)})
            .draw(body_, gloss({0.3f, 0.005f, 0.005f}));
        hull_.cut({rear, under(kY, sill + (is_rugged() ? 0.34f : 0.21f))}).draw(body_, plastic(0.025f));
        hull_.cut({under(kY, sill + (is_rugged() ? 0.13f : 0.035f))}).draw(body_, plastic(0.025f));
        if (kind_ != taxi) return;
        Skin band = hull_.cut({over(kY, 0.62f), under(kY, 0.71f), over(kZ, -0.8f), under(kZ, 0.01f)});
        for (int square = 0; square < 18 && detail_ == full; ++square) {
            const float z = -0.8f + 0.045f * float(square);
            band.cut({under(kZ, z + 0.045f), over(kZ, z), (square % 2 == 0 ? over : under)(kY, 0.665f)})
                .draw(body_, gloss(grey(0.7f)));
        }
        band.draw(body_, gloss(grey(detail_ == full ? 0.01f : 0.3f)));
    }

    void add_seam(Skin& skin, const Field& line, Region where) {
        where.insert(where.begin(), {deeper(line, -kSeam), shallower(line, kSeam)});
        skin.cut(where).draw(body_, plastic(0.004f));
    }

    void cut_seams() {
        const Field side = over(kX, 0.7f * size_.half_width), above_sill = over(kY, size_.sill + 0.07f);
        const Field deck = field(&CarForm::deck), top = shallower(deck, 0.04f);
        const float last = size_.doors == 1 ? middle_pillar() - (kind_ == van ? 1.25f : 0)
                                            : std::max(middle_pillar() - 0.95f, size_.cabin[0] + 0.08f);
        for (const float z : {front_door_end(), middle_pillar(), last}) {
            add_seam(hull_, under(kZ, z), {side, above_sill});
            if (kind_ == van && z != front_door_end())
                add_seam(cabin_, under(kZ, z), {side, under(kY, size_.roof - 0.2f)});
        }
        add_seam(hull_, above_sill, {under(kZ, front_door_end()), over(kZ, last)});
        // The bonnet, the boot and the bumpers.
        const Field wing = deeper(field(&CarForm::flank), 0.1f), lip = deeper(field(&CarForm::nose), 0.13f);
        add_seam(hull_, wing, {top, over(kZ, size_.cabin[3] - 0.3f), lip});
        add_seam(hull_, lip, {top, wing});
        const Field rear = under(kZ, size_.axles[0]), lid = under(kX, size_.half_width - 0.3f);
        const Field bumper = over(kY, size_.sill + 0.43f);
        add_seam(hull_, bumper, {rear});
        add_seam(hull_, lid, {under(kZ, std::min(size_.cabin[0] + 0.2f, size_.axles[0] - 0.4f)), bumper});
        add_seam(hull_, bumper, {over(kZ, size_.axles[1]), over(kX, 0.85f * size_.half_width)});
    }

    /// Sharp folds, which are too fine for the panels' own grid.
    void press_creases() {
        const auto fold = [&](const Field& line, float width, float3 lean, Region where) {
            where.insert(where.begin(), {line, shallower(line, width)});
            hull_.cut(where).tilted(lean).draw(body_, {material::car_paint});
        };
        const Field deck = field(&CarForm::deck), side = over(kX, 0.8f * size_.half_width);
        const Field shoulder = [&](float3 point) { return deck(point) + size_.fillet + 0.05f + 0.015f * point.z; };
        const Field swage = [&](float3 point) { return point.y - size_.sill - 0.24f + 0.06f * point.z; };
        fold(shoulder, 0.012f, {0, 0.3f, 0}, {side});
        fold(deeper(shoulder, 0.012f), 0.07f, {0, -0.14f, 0}, {side});
        fold(swage, 0.025f, {0, 0.22f, 0}, {over(kZ, size_.axles[0]), under(kZ, size_.axles[1])});
        if (detail_ < full) return;
        fold([&](float3 point) { return point.x - 0.55f * size_.half_width + 0.12f * (point.z - size_.cabin[3]); },
             0.04f, {-0.3f, 0, 0}, {over(kZ, size_.cabin[3] - 0.3f), shallower(deck, 0.03f)});
        for (const std::size_t axle : {0, 1})
            fold([=, this](float3 point) { return form_.arch(point, axle) - 0.075f; }, 0.014f, {0, 0.2f, 0}, {side});
    }

    void add_interior() {
        const float waist = size_.belt, back = std::min(0.2f, 0.3f * (size_.roof - waist));
        for (const float x : {-0.36f, 0.36f}) {
            for (int row = 0; row < size_.doors; ++row) {
                const float z = middle_pillar() + 0.05f - (kind_ == pickup ? 0.72f : 0.85f) * float(row);
                body_.add_pebble({x, waist - 0.1f, z}, {0.25f, back + 0.06f, 0.08f}, 8, plastic(0.07f));
                if (kind_ != coupe)
                    body_.add_pebble({x, waist + back + 0.03f, z - 0.05f}, {0.11f, 0.085f, 0.05f}, 8, plastic(0.07f));
            }
        }
        const float3 column(0.36f, waist - 0.04f, middle_pillar() + 0.66f);
        const auto on_wheel = [&](int piece) {
            const float angle = radians(30.0f) * float(piece);
            return column + float3(cos(angle), sin(angle), 0.35f * sin(angle)) * 0.18f;
        };
        for (int piece = 0; piece < 6; ++piece)
            body_.add_tube(on_wheel(piece), on_wheel(piece + 1), 0.018f, 0.018f, 4, plastic(0.03f));
        body_.add_pebble(column + float3(0, 0.02f, 0.25f), {0.2f, 0.07f, 0.14f}, 8, plastic());
    }

    void add_plate(float y, float way) {
        constexpr std::array<std::string_view, kCarKinds> kNumbers{
            "KV7 314", "2LX 908", "RN4 57A", "8TE 162", "VC3 770", "5PK 429", "7Y41 T", "NX 2049", "6HG 835"};
        const float3 on_axis(0, y, 0);
        const float3 middle(0, y, way * (0.012f - (way > 0 ? form_.nose(on_axis) : form_.tail(on_axis))));
        const float3 half(0.2f, 0.06f, 0.008f);
        body_.add_box(middle - half, middle + half,
                      {material::car_trim, kind_ == taxi ? Rgb{0.7f, 0.45f, 0.05f} : grey(0.7f)});
        if (detail_ < full) return;
        add_lettering(body_, kNumbers[std::size_t(kind_)], middle + float3(0, 0, 0.01f * way), {0.34f * way, 0, 0},
                      {0, 0.075f, 0}, {material::car_trim, {0.01f, 0.015f, 0.05f}});
    }

    void add_fittings() {
        add_plate(size_.sill + 0.25f, 1);
        add_plate(size_.sill + (kind_ == hatchback || kind_ == coupe ? 0.3f : 0.56f), -1);
        const Paint housing = is_rugged() ? plastic(0.025f) : Paint{material::car_paint};
        for (const float side : {-1.0f, 1.0f}) {
            const float3 flip(side, 1, 1);
            const float3 mirror(size_.half_width + 0.05f, size_.belt + 0.07f, size_.cabin[3] - 0.52f);
            const float3 half(0.1f, is_rugged() ? 0.09f : 0.06f, 0.055f);
            body_.add_pebble(mirror * flip, half, detail_ == full ? 10 : 4, housing);
            body_.add_tube((mirror + float3(-0.18f, -0.08f, 0.03f)) * flip, (mirror - float3(0, 0.03f, 0)) * flip,
                           0.028f, 0.02f, 4, plastic());
            if (kind_ == estate || kind_ == off_roader) add_roof_rail(side);
            if (detail_ < full) continue;
            body_.add_pebble((mirror - float3(0, 0, 0.045f)) * flip, half * float3(0.82f, 0.78f, 0.22f), 8,
                             chrome(0.5f));
            for (int door = 0; door < size_.doors && kind_ != coupe; ++door) {
                float3 handle(0, 0, middle_pillar() + 0.16f - (kind_ == pickup ? 0.75f : 0.9f) * float(door));
                handle.y = form_.waist(handle.z) - 0.14f;
                handle.x = 0.006f - form_.flank(handle);
                body_.add_pebble(handle * flip, {0.022f, 0.017f, 0.095f}, 6, is_rugged() ? housing : chrome());
            }
            const float3 pipe(0.55f * side, size_.sill + 0.08f, 0.1f - size_.half_length);
            body_.add_tube(pipe + float3(0, 0, 0.2f), pipe, 0.035f, 0.04f, 8, chrome(0.5f));
            add_wiper(0.3f * side - 0.25f);
        }
        if (kind_ == coupe) {
            body_.add_pebble({0, size_.tail + 0.11f, 0.28f - size_.half_length}, {0.86f, 0.016f, 0.15f}, 8, gloss());
            for (const float x : {-0.55f, 0.53f})
                body_.add_box({x, size_.tail - 0.04f, 0.22f - size_.half_length},
                              {x + 0.02f, size_.tail + 0.1f, 0.36f - size_.half_length}, gloss());
        }
    }

    void add_roof_rail(float side) {
        constexpr int kPieces = 5;
        const auto at = [&](int piece) {
            float3 point(0, size_.roof,
                         std::lerp(size_.cabin[1] + 0.15f, size_.cabin[2] - 0.25f, float(piece) / kPieces));
            point.x = side * (-form_.cabin_side(point) - 0.08f);
            point.y += (piece % kPieces == 0 ? -0.015f : 0.035f) - form_.roof(point);
            return point;
        };
        for (int piece = 0; piece < kPieces; ++piece)
            body_.add_tube(at(piece), at(piece + 1), 0.018f, 0.018f, 4, chrome(0.4f));
    }

    void add_wiper(float x) {
        const auto on_glass = [&](float across, float rise) {
            float3 point(across, size_.belt + rise, size_.cabin[3]);
            const float here = form_.windscreen(point);
            point.z -= (here - 0.015f) / (form_.windscreen(point + float3(0, 0, 1)) - here);
            return point;
        };
        body_.add_tube(on_glass(x, 0.01f), on_glass(x + 0.5f, 0.05f), 0.008f, 0.008f, 3, plastic());
    }

    void add_taxi_sign() {
        const float3 middle(0, size_.roof + 0.05f, 0.05f), half(0.2f, 0.055f, 0.05f);
        body_.add_bevelled_box(middle - half, middle + half, 0.02f, {material::light_box});
        if (detail_ < plain) return;
        // An advert rides behind it.
        const float3 low(-0.07f, size_.roof + 0.02f, -0.95f), high(0.07f, size_.roof + 0.3f, -0.1f);
        body_.add_bevelled_box(low - float3(0, 0.06f, 0), high, 0.02f, plastic());
        for (const float way : {-1.0f, 1.0f}) {
            add_lettering(body_, "7Y41", middle + float3(0, 0.005f, 0.053f * way), {0.26f * way, 0, 0}, {0, 0.06f, 0},
                          plastic());
            const float3 door(way * (0.003f - form_.flank({0, 0.665f, 0.42f})), 0.665f, 0.42f);
            add_lettering(body_, "CITY CAB", door, {0, 0, -0.6f * way}, {0, 0.09f, 0}, plastic());
            const auto corner = [&](float u, float v) {
                return prefab::Vertex{{way * (high.x + 0.003f), std::lerp(low.y, high.y - 0.03f, v),
                                       (low.z + high.z) / 2 + way * (0.5f - u) * 0.78f},
                                      {way, 0, 0},
                                      {u, v}};
            };
            body_.add_face(std::array{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)}, material::billboard);
        }
    }

    const CarKind kind_;
    const CarDetail detail_;
    const CarSize size_;
    const CarForm form_;
    Skin hull_;
    Skin cabin_;
    Shape body_;
    Shape lamps_;
    Shape brake_lamps_;
    std::array<Shape, 2> indicators_;
};

}  // namespace

CarBody make_car_body(CarKind kind, CarDetail detail) { return Coachwork(kind, detail).build(); }

}  // namespace sprawl::city
