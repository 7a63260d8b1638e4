#include <sprawl/city/detail/buildings/sign_fitter.h>

namespace sprawl::city {
namespace {

constexpr double kStrip = 0.375;

class TowerLighter : SignFitter {
public:
    explicit TowerLighter(Model& building) : SignFitter(building, "tower"), height_(building.setting.height) {}

    void light() {
        constexpr double kSkylineHeight = 85, kTowerHeight = 60;
        const bool is_stepped = model.solids[0].look.is_masonry() && model.solids.size() > 2;
        if (height_ > kSkylineHeight && is_stepped && random.chance(height_ / 200)) {
            flood_crown();
        } else if (height_ > kSkylineHeight) {
            if (random.chance(0.35 * std::sqrt(style.signs.density))) light_crown();
            if (random.chance(0.1 + 0.4 * density * density)) add_name();
        }
        if (height_ > kTowerHeight && random.chance(0.3 * style.signs.light_strips * density)) add_lines();
        if (height_ > 24 && model.solids[0].look.is_masonry() && random.chance(0.12 + 0.3 * density)) wash_walls();
        // Giant adverts crowd into a few districts.
        const bool is_gaudy = Random(seed_of(model.setting.position, 450)).chance(0.35);
        const double share =
            style.signs.billboards * std::min(style.signs.density, 1.6 * density) * (is_gaudy ? 1 : 0.55);
        for (const Wall& wall : model.walls) {
            if (wall.blank || wall.top() - wall.bottom < 42 || wall.width() < 14) continue;
            if (random.chance((wall.width() > 25 ? 0.6 : 0.3) * share * share)) add_giant_advert(wall);
            if (random.chance(0.35 * share * density)) add_banner(wall);
        }
    }

private:
    void add_giant_advert(const Wall& wall) {
        const double room = wall.top() - wall.bottom;
        const double width = std::floor(std::min({wall.width() * random.range(0.55, 0.9), 40.0, room / 2 - 5}));
        const double bottom = std::floor(wall.bottom + 4 + (room - 2 * width - 10) * random.range(0.15, 0.95));
        const double share = 0.5 + random.spread(0.5) * (1 - (width + 1) / wall.width());
        if (claim(wall, share, width + 0.5, bottom - 0.25, 2 * width + 0.5))
            advertise({wall.at(share), wall.facing(), bottom}, width, 2 * width);
    }

    /// A blade several storeys tall, near a corner.
    void add_banner(const Wall& wall) {
        const double width = random.whole(3, 6), height = width / aspect_of(SignShape::blade);
        const double bottom =
            std::floor(wall.bottom + random.range(12, std::min(wall.top() - wall.bottom - height, 90.0)));
        const double share = random.chance(0.5) ? 1.5 / wall.width() : 1 - 1.5 / wall.width();
        if (!claim(wall, share, 1, bottom, height)) return;
        const Rgb colour = print(SignShape::blade, {wall.at(share, width / 2), direction(wall.from, wall.to), bottom},
                                 stretch(width, height, 0.5), 0, kLowRiseDistance);
        glow(wall.at(share, width + 2), bottom + height / 2, colour, 14 * width * height, 7 * width);
    }

    /// Floodlights on arms, up a stepped tower's top storeys.
    void flood_crown() {
        constexpr double kOut = 2.5, kSpacing = 10, kLongestThrow = 40;
        constexpr int kMost = 24;
        const Rgb colour = random.pick(style.palette.floodlights);
        int count = 0;
        for (const Wall& wall : model.walls) {
            const double rise = std::min(wall.top() - wall.bottom, kLongestThrow), y = wall.top() - rise + 1;
            if (wall.top() < 0.68 * height_ || wall.width() < 6 || rise < 5) continue;
            const int lights = std::max(int(wall.width() / kSpacing), 1);
            for (int light = 0; light < lights && count < kMost; ++light, ++count) {
                const double share = (light + 0.5) / lights;
                put(Prop::floodlight, {wall.at(share), wall.facing(), y - 0.5}, stretch(1, 1, 1), colour);
                model.tile.add_floodlight(wall.at(share, kOut), model.floor_y + y, colour * (280 * rise),
                                          1.3 * rise + 8, kLowRiseDistance);
            }
        }
    }

    /// Small floodlights above the base of a street front.
    void wash_walls() {
        constexpr double kSpacing = 9, kLongestThrow = 26;
        const Rgb colour = random.pick(style.palette.floodlights);
        for (const Wall& wall : model.walls) {
            if (!wall.faces_street || wall.floors < 4 || wall.top() > 0.68 * height_ + 40) continue;
            const double rise = std::min(0.6 * (wall.top() - wall.bottom), kLongestThrow), y = wall.top() - rise;
            for (int light = 0, lights = std::min(int(wall.width() / kSpacing), 3); light < lights; ++light) {
                const double share = (light + 0.5) / lights;
                put(Prop::floodlight, {wall.at(share), wall.facing(), y - 0.25}, float3(0.625f), colour);
                model.tile.add_floodlight(wall.at(share, 1.625), model.floor_y + y, colour * (55 * rise), rise + 4,
                                          kSignDistance);
            }
        }
    }

    /// Thin lines of light, under the belts or up the piers.
    void add_lines() {
        const Rgb colour = random.pick(style.palette.neon) * 0.6;
        const bool is_upright = random.chance(0.4);
        for (const Wall& wall : model.walls) {
            const auto is_hidden = [&](double y) {
                return model.tile.site.built_height(wall.at(0.5, 1), &model.building) > y;
            };
            for (int bay = 1; is_upright && bay < wall.bays && wall.floors > 8 && !is_hidden(wall.top()); ++bay) {
                const double length = 0.4 * (wall.top() - wall.bottom);
                if (!wall.elevation.has_pier(bay)) continue;
                put(Prop::light_cube, {wall.at(double(bay) / wall.bays, 0.5), wall.facing(), wall.top() - length},
                    stretch(0.25, length, 0.1875), colour, kDetailDistance);
            }
            for (int floor = 1; !is_upright && floor < wall.floors; ++floor) {
                const double y = wall.bottom + floor * wall.floor_height - 0.09375;
                if (wall.tier(floor) == wall.tier(floor - 1) || is_hidden(y)) continue;
                put(Prop::light_cube, {wall.at(0.5, 0.5), wall.facing(), y}, stretch(wall.width() + 1, 0.25, 0.1875),
                    colour, kDetailDistance);
            }
        }
    }

    /// A screen round the highest broad roof, that glows from its foot, or else a strip of light.
    void light_crown() {
        const auto is_broad = [](const Solid& solid) {
            return solid.roof.shape == RoofShape::flat && area(solid.plan) > 250;
        };
        const auto roof = std::ranges::find_if(model.solids, is_broad);
        if (roof == model.solids.end() || roof->eaves < 0.8 * height_) return;
        const bool is_gaudy = random.chance(0.7 * style.signs.light_strips);
        const Rgb colour = random.pick(is_gaudy ? style.palette.neon : style.palette.floodlights);
        const Ring& ring = roof->plan.outer;
        const double y = roof->eaves + 1.25, rise = rounded(height_ * random.range(0.03, 0.055), 0.25);
        if (is_gaudy && random.chance(0.3)) {
            const Paint strip{material::light_strip, colour * 0.6};
            model.body.add_moulding(ring, true, {{0, y - kStrip}, {0.25, y}, {0, y + kStrip}}, strip);
            for (Shape* far : {&model.shell, &model.block})
                far->add_moulding(ring, true, {{0.25, y - kStrip}, {0.25, y + kStrip}}, strip);
            return;
        }
        Shape screen(model.body.origin());
        const bool is_ribbed = random.chance(0.35);
        const Ring rim = expanded(ring, -0.125);
        for_each_edge(rim, [&](Point from, Point to) {
            const Point out = right_of(direction(from, to));
            const auto corner = [&](Point place, double up, double glow) {
                return prefab::Vertex{screen.local(place, y + up), stretch(out.x, 0, out.z), {}, packed(colour * glow)};
            };
            const int panels = is_ribbed ? std::max(int(distance(from, to) / 4), 1) : 1;
            const double gap = is_ribbed ? 0.1 : 0;
            for (int panel = 0; panel < panels; ++panel) {
                const Point left = between(from, to, (panel + gap) / panels),
                            right = between(from, to, (panel + 1 - gap) / panels);
                screen.add_face(std::array{corner(left, 0, 0.35), corner(right, 0, 0.35), corner(right, rise, 0.01),
                                           corner(left, rise, 0.01)},
                                material::light_strip);
            }
        });
        for (Shape* level : {&model.body, &model.shell}) level->append(screen);
        const Ring frame = expanded(ring, -0.375);
        model.body.add_moulding(frame, true, {{0, roof->eaves}, {0, y + rise}, {-0.5, y + rise}, {-0.5, roof->eaves}},
                                {material::louvres, grey(0.1f)});
        model.shell.add_moulding(frame, true, {{0, roof->eaves}, {0, y + rise}, {-0.5, roof->eaves}},
                                 {material::louvres, grey(0.1f)});
    }

    /// Near the top of each broad wall of the highest solid. A hotel shows its own.
    void add_name() {
        constexpr double kDepth = 0.75;
        const std::string& brand = random.pick(style.words.brands);
        const std::string own = model.building.use == BuildingUse::hotel ? model.building.name : "";
        std::vector<format::Letter> name = capitals_of(own);
        if (name.empty()) name = spell(brand);
        const Rgb colour = random.pick(style.palette.neon);
        const Solid* highest = nullptr;
        for (const Wall& wall : model.walls) {
            if (wall.width() < 12 || (highest && wall.solid != highest)) continue;
            const double size = std::min(rounded(0.8 * wall.width() / width_of(name, LetterKind::block), 0.25), 5.0);
            const double bottom = wall.top() - size - 2.5;
            if (size < 1.5 || !claim(wall, 0.5, wall.width() - 0.5, bottom, size + 2)) continue;
            highest = wall.solid;
            put(Prop::cube, {wall.at(0.5), wall.facing(), bottom}, stretch(wall.width() - 0.5, size + 2, kDepth),
                grey(0.025f), kLowRiseDistance);
            const Board face{wall.at(0.5, kDepth), wall.facing(), bottom + 1};
            if (!write_outlines(own, face, 0.8 * wall.width(), size, colour))
                write(name, LetterKind::block, face, size, colour);
        }
    }

    double height_;
};

}  // namespace

void add_tower_signs(Model& model) { TowerLighter(model).light(); }

}  // namespace sprawl::city
