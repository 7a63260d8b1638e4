#include <sprawl/city/detail/buildings/model.h>

namespace sprawl::city {
namespace {

/// Measures from the left end of a house's front wall: so far along it, and so far out.
class Garden {
public:
    Garden(const Model& model, const Wall& front)
        : model_(model),
          tile_(model.tile),
          random_(mix(model.setting.seed, seed_of("garden"))),
          corner_(front.from),
          along_(direction(front.from, front.to)),
          out_(front.facing()),
          width_(front.width()),
          depth_(2 * box_along(front.solid->plan.outer, along_).half_width) {}

    void lay_out(double door_share) {
        constexpr double kSide = 1.25, kGate = 0.75, kBackGarden = 7, kDeepestFront = 12;
        const double door = door_share * width_;
        const std::optional<StreetPoint> street = tile_.site.streets.nearest(at(width_ / 2, 0), kDeepestFront + 3);
        const double front = street ? street->gap - street->street->pavement - 0.75 : 0;
        if (front < 1.5 || !random_.chance(2 * tile_.site.greenery())) return;

        const Pick hedge{random_.pick(tile_.props[Family::hedge])};
        const bool is_fenced = random_.chance(0.4);
        const Pick boundary = is_fenced ? tile_.pick(Family::fence, random_) : hedge;
        const double pitch = is_fenced ? kRowPitch : kHedgePitch;
        add_row(boundary, at(door - kGate, front), at(-kSide, front), pitch);
        add_row(boundary, at(door + kGate, front), at(width_ + kSide, front), pitch);
        add_row(hedge, at(width_ + kSide, front - 0.5), at(width_ + kSide, -depth_ - kBackGarden), kHedgePitch);
        if (random_.chance(0.6)) add(Family::gate_thing, door + kGate, front + 0.4, 0.2);
        if (random_.chance(0.4)) add(Family::refuse, -0.75, -1.5, 0.4);
        for (const double share : {0.2, 0.75}) {
            if (random_.chance(0.45)) add(Family::garden_thing, share * width_, -depth_ - random_.range(2.5, 5), 1.6);
        }

        const Prop bed = random_.pick(tile_.props[random_.chance(0.55) ? Family::flowers : Family::bush]);
        for (double along = 0.5; along < width_; along += 1) {
            if (std::abs(along - door) > 1.3) plant(bed, along, 0.75);
        }
        const Prop border = random_.pick(tile_.props[Family::flowers]);
        for (const double side : {-1.0, 1.0}) {
            for (double out = 1.5; out < front - 0.6; out += 0.75) plant(border, door + side * 0.9, out);
        }
    }

private:
    [[nodiscard]] Point at(double along, double out) const { return corner_ + along_ * along + out_ * out; }

    void add(Family family, double along, double out, double clearance) {
        const Pick thing = tile_.pick(family, random_);
        if (const auto y = model_.ground.soil(at(along, out), clearance))
            tile_.place(thing, {at(along, out), *y, out_});
    }

    void plant(Prop prop, double along, double out) {
        const Point place = on_grid(at(along, out), 1.0 / 8);
        if (const auto y = model_.ground.soil(place, 0)) tile_.plant(prop, place, *y, random_);
    }

    static Point on_grid(Point point, double step) { return {rounded(point.x, step), rounded(point.z, step)}; }

    /// As many whole pieces as fit.
    void add_row(const Pick& piece, Point from, Point to, double pitch) {
        const Point way = direction(from, to), facing = right_of(way);
        for (int index = 0; (index + 0.9) * pitch < distance(from, to); ++index) {
            const Point place = on_grid(from + way * ((index + 0.5) * pitch), 1.0 / 32);
            if (const auto y = model_.ground.soil(place, 0.3))
                tile_.place(piece, {place, rounded(*y, 1.0 / 32), facing});
        }
    }

    const Model& model_;
    Tile& tile_;
    Random random_;
    Point corner_;
    Point along_;
    Point out_;
    double width_;
    double depth_;
};

}  // namespace

void lay_out_garden(const Model& model, const Wall& front, double door) { Garden(model, front).lay_out(door); }

}  // namespace sprawl::city
