#include <sprawl/city/detail/backdrop/backdrop.h>
#include <sprawl/city/detail/materials.h>
#include <sprawl/format/mesh.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

constexpr double kFoot = -24;
constexpr float kCoarseError = 3.2f;

struct Plan {
    Point lot;         ///< Its size along and across its street.
    double built;      ///< The share of lots with a building. The others have trees.
    double footprint;  ///< The share of a lot's side that a building takes.
    double low;
    double high;
    Scale scale;
};

constexpr Plan kPlans[] = {{{21, 21}, 0, 0, 0, 0, Scale::house},
                           {{17, 22}, 0.6, 0.64, 4, 7, Scale::house},
                           {{62, 44}, 0.8, 0.8, 7, 16, Scale::works},
                           {{24, 29}, 0.9, 0.96, 11, 36, Scale::street},
                           {{34, 38}, 0.94, 0.9, 18, 58, Scale::street}};

class QuarterMaker {
public:
    QuarterMaker(Quarter quarter, const Style& style, std::uint64_t seed)
        : quarter_(quarter), plan_(kPlans[std::size_t(quarter)]), palette_(style.palette), random_(seed) {}

    /// Blocks of two rows of lots, on a grid that lies askew, so that no street runs on into the next quarter.
    std::vector<PropShelf::Level> make() && {
        constexpr int kReach = 12, kLotsInBlock = 4;
        const double street = quarter_ == Quarter::woods ? 0 : 13;
        const Point axis = heading(random_.spread(0.35));
        for (int row = -kReach; row < kReach; ++row) {
            for (int column = -kReach; column < kReach; ++column) {
                const Point middle =
                    axis * (column * plan_.lot.x + std::floor(double(column) / kLotsInBlock) * street) +
                    right_of(axis) * (row * plan_.lot.z + std::floor(row / 2.0) * street);
                if (std::max(std::abs(middle.x), std::abs(middle.z)) > (kQuarterSize - 0.6 * plan_.lot.z) / 2) continue;
                fill_lot({middle, axis, plan_.lot.x / 2, plan_.lot.z / 2}, row % 2 == 0 && column % 2 == 0);
            }
        }
        return {{std::move(fine_)}, {std::move(coarse_), kCoarseError}};
    }

private:
    /// From far off, the lot that `leads` stands for four.
    void fill_lot(const Box& lot, bool leads) {
        const Box four{lot.at(1, 1), lot.axis, 1.5 * lot.half_length, 1.4 * lot.half_width};
        if (leads && plan_.built > 0) add_spark(lot);
        if (!random_.chance(plan_.built)) {
            add_copse(lot);
            if (leads) add_crown(coarse_, four, random_.range(11, 18));
            return;
        }
        const bool is_tower =
            quarter_ >= Quarter::tenements && random_.chance(quarter_ == Quarter::towers ? 0.2 : 0.012);
        const double height = is_tower ? 60 + (quarter_ == Quarter::towers ? 130 : 25) * std::pow(random_.unit(), 2.5)
                                       : std::lerp(plan_.low, plan_.high, std::pow(random_.unit(), 2));
        const double length = plan_.footprint * random_.range(0.85, 1), width = plan_.footprint * random_.range(0.7, 1);
        const Box plan{lot.centre, lot.axis, lot.half_length * length, lot.half_width * width};
        const Look look = choose_look(is_tower ? Scale::tower : plan_.scale);
        add_block(fine_, plan, kFoot, height, look);
        if (is_tower) add_block(coarse_, plan, kFoot, height, look);
        if (leads)
            add_block(coarse_, plan_.scale == Scale::house ? lot : four, kFoot, std::min(height, plan_.high), look);
        if (plan_.scale != Scale::street) return;
        const double share = is_tower ? random_.range(0.5, 0.8) : 0.28, rise = is_tower ? random_.range(5, 26) : 3.5;
        const Box top{plan.at(is_tower ? 0 : random_.spread(0.6), 0), lot.axis, plan.half_length * share,
                      plan.half_width * share};
        if (is_tower || random_.chance(0.4)) add_block(fine_, top, height, height + rise, look);
        if (is_tower) add_block(coarse_, top, height, height + rise, look);
    }

    struct Look {
        const Facade* facade = nullptr;
        std::uint32_t wall = 0;
        Rgb roof;
    };

    Look choose_look(Scale scale) {
        const Style::Palette* const walls[] = {&palette_.plaster, &palette_.brick, &palette_.stone, &palette_.concrete,
                                               &palette_.metal};
        Look look;
        while (!look.facade || look.facade->scale != scale) look.facade = &random_.pick(facades());
        const Rgb wall = random_.pick(*walls[std::size_t(look.facade->finish)]);
        look.wall = format::with_seed(packed(wall), std::uint32_t(random_.bits()));
        look.roof = random_.pick(scale == Scale::house ? palette_.tiled_roofs : palette_.flat_roofs) * 0.7;
        return look;
    }

    static void add_block(Shape& shape, const Box& plan, double bottom, double top, const Look& look) {
        const Facade& facade = *look.facade;
        const auto floors = float(std::ceil((top - bottom) / facade.floor_height));
        std::vector<float3> roof;
        for_each_edge(plan.corners(), [&](Point from, Point to) {
            const Point out = right_of(direction(from, to));
            const auto bays = float(std::max(facade.bays_in(distance(from, to)), 1));
            const auto corner = [&](Point place, double y, float u, float v) {
                return prefab::Vertex{shape.local(place, y), stretch(out.x, 0, out.z), {u, v}, look.wall};
            };
            shape.add_face(std::array{corner(from, bottom, 0, 0), corner(to, bottom, bays, 0),
                                      corner(to, top, bays, floors), corner(from, top, 0, floors)},
                           facade.material());
            roof.push_back(shape.local(from, top));
        });
        const Paint paint{material::matte, look.roof};
        if (facade.scale != Scale::house) return shape.add_flat(roof, paint);
        const float3 peak = shape.local(plan.centre, top + 3.5);
        for (std::size_t side = 0; side < 4; ++side) shape.add_flat({roof[side], roof[(side + 1) % 4], peak}, paint);
    }

    void add_copse(const Box& lot) {
        constexpr double kCrown = 9;
        for (double trees = std::round(lot.area() / (5 * kCrown * kCrown)); trees > 0; --trees) {
            const Point share{random_.spread(0.6), random_.spread(0.6)};
            add_crown(fine_, {lot.at(share.x, share.z), lot.axis, kCrown}, random_.range(9, 19));
        }
    }

    /// A street lamp, as a spark above the corner of a lot.
    void add_spark(const Box& lot) {
        constexpr double kRadius = 1.1;
        const Rgb colour = random_.pick(random_.chance(0.8) ? palette_.suburb_lamps : palette_.street_lamps);
        const float3 middle = fine_.local(lot.at(-1.1, -1.2), plan_.low + 5);
        for (const auto& [shape, size] : {std::pair{&fine_, kRadius}, {&coarse_, 2 * kRadius}})
            shape->add_turned(middle, {{size, 0}, {0, size}}, 3, {material::lamp_spark, colour});
    }

    void add_crown(Shape& shape, const Box& lot, double height) {
        const double reach = lot.half_length * random_.range(0.8, 1.4), shade = random_.range(0.7, 1.3);
        const Point place = lot.centre + Point{random_.spread(5), random_.spread(5)};
        shape.add_turned(shape.local(place, 0), {{1.25 * reach, kFoot}, {0.85 * reach, 0.6 * height}, {0, height}}, 5,
                         {material::leaf_mass, Rgb{0.04f, 0.068f, 0.026f} * shade});
    }

    const Quarter quarter_;
    const Plan& plan_;
    const Style::Palettes& palette_;
    Random random_;
    Shape fine_;
    Shape coarse_;
};

}  // namespace

std::vector<PropShelf::Level> make_quarter(Quarter quarter, const Style& style, std::uint64_t seed) {
    return QuarterMaker(quarter, style, seed).make();
}

}  // namespace sprawl::city
