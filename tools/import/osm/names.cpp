#include <sprawl/format/font.h>
#include <sprawl/import/osm/names.h>
#include <sprawl/import/osm/polygons.h>

namespace sprawl::import::osm {
namespace {

constexpr float kEm = 64;
constexpr std::size_t kLongestName = 1024;  // In bytes. OSM allows 255 characters.

bool is_spelt_in_capitals(std::string_view name) {
    while (!name.empty()) {
        if (!format::take_letter(name)) return false;
    }
    return true;
}

std::vector<Line> flattened(const ui::Path& path) {
    constexpr int kStepsInCurve = 3;
    std::vector<Line> loops;
    for (const ui::Path::Contour& contour : path.contours()) {
        Line loop;
        for (uint index = 0; index < contour.curves; ++index) {
            const ui::Curve curve = path.curve(contour, index);
            const int steps = curve.is_straight() ? 1 : kStepsInCurve;
            for (int step = index == 0 ? 0 : 1; step <= steps; ++step) {
                const float2 point = curve.at(static_cast<float>(step) / static_cast<float>(steps));
                loop.push_back({point.x, point.y});
            }
        }
        if (loop.size() < 3) continue;
        loop.push_back(loop.front());
        loops.push_back(std::move(loop));
    }
    return loops;
}

}  // namespace

std::string Names::for_text(const Tags& tags, std::string_view source) const {
    for (const std::string_view key : {"name", "name:en", "int_name"}) {
        const std::string_view name = tags[key];
        if (!name.empty() && name.size() <= kLongestName && fonts_.cover(name)) return std::string{name};
        if (!name.empty() && key == "name")
            warnings_.add(
                "names that no font has are given in English or left out (--font, or fonts under [city], adds one)",
                source);
    }
    return {};
}

std::string Names::for_sign(const Tags& tags, std::string_view source) {
    std::string name = for_text(tags, source);
    if (is_spelt_in_capitals(name) || city_.lettering.contains(name)) return name;
    std::vector<Polygon> outlines = outlines_of(name);
    if (outlines.empty()) return {};
    city_.lettering.emplace(name, std::move(outlines));
    return name;
}

std::vector<Polygon> Names::outlines_of(std::string_view name) {
    const ui::TextLayout text = ui::lay_out(name, {.size = kEm, .is_bold = true}, fonts_);
    std::vector<Polygon> outlines;
    for (const ui::Glyph& glyph : text.glyphs) {
        const auto [known, is_new] = glyphs_.try_emplace({&*text.faces[glyph.font], glyph.index});
        if (is_new) {
            ui::TextLayout alone = text;
            alone.glyphs.assign(1, {{}, glyph.index, glyph.font});
            known->second = wound_round(flattened(alone.outlines()));
        }
        const auto move = [&](city::Ring& ring) {
            for (Point& point : ring) point = {point.x + glyph.place.x, point.z + glyph.place.y};
        };
        for (Polygon polygon : known->second) {
            move(polygon.outer);
            std::ranges::for_each(polygon.holes, move);
            outlines.push_back(std::move(polygon));
        }
    }
    return outlines;
}

}  // namespace sprawl::import::osm
