// What stands out from a facade and shapes it from afar: piers, fins, bands, braces and louvres.
#include <sprawl/city/detail/buildings/model.h>

namespace sprawl::city {
namespace {

class Carver {
public:
    Carver(const Model& model, const Wall& wall)
        : model_(model), wall_(wall), look_(wall.solid->look), bay_(wall.width() / wall.bays) {}

    void carve() const {
        const bool has_own_piers = wall_.elevation.has_strips && look_.composition.rhythm == Rhythm::grouped;
        const Relief relief = look_.facade->relief;
        if ((relief == Relief::piers && !has_own_piers) || relief == Relief::fins) add_uprights(relief);
        if (relief == Relief::bands) {
            const float3 scale = stretch(wall_.width() / kModelWall, wall_.floor_height / kModelFloor,
                                         look_.facade->scale == Scale::tower ? 2.5 : 1);
            place_runs(Prop::bands, wall_.floors - 1, [&](int index) { return at(0, index + 1, scale, look_.trim); });
        }
        if (relief == Relief::braces) add_braces();
        add_broad_piers();
        for (int floor = 0; floor < wall_.floors; ++floor) {
            if (wall_.tier(floor) != Tier::plant) continue;
            const float3 scale = stretch(wall_.width() / kModelWall, wall_.floor_height / kModelFloor / 8, 1);
            model_.place(Prop::bands + 3, at(0, floor + 1.0 / 16, scale, between(look_.wall, grey(0.2f), 0.5f)));
        }
    }

private:
    [[nodiscard]] Placement at(double bays, double floors, float3 scale, Rgb tint,
                               float distance = kDetailDistance) const {
        return {wall_.at(bays / wall_.bays),
                wall_.bottom + floors * wall_.floor_height,
                wall_.facing(),
                scale,
                tint,
                0,
                distance,
                true};
    }

    /// Places `count` of a repeating prop in as few runs as it can. `placement_of(index)` is where a run starts.
    void place_runs(Prop first, int count, auto&& placement_of) const {
        for (int size = kRunSizes - 1, done = 0; size >= 0; --size) {
            for (; count - done >= 1 << size; done += 1 << size) model_.place(first + size, placement_of(done));
        }
    }

    /// The lowest floor above the base.
    [[nodiscard]] int shaft_start() const {
        int floor = 0;
        while (floor < wall_.floors && wall_.tier(floor) == Tier::base) ++floor;
        return floor;
    }

    /// Fins stand on every other mullion.
    void add_uprights(Relief relief) const {
        const int stride = relief == Relief::fins ? 2 : 1, first = shaft_start();
        const float3 scale =
            stretch(stride * bay_ / kModelBay, (wall_.floors - first) * wall_.floor_height / kModelWall, 1);
        const Rgb tint = relief == Relief::fins ? look_.trim : between(look_.wall, look_.trim, 0.4f);
        place_runs(relief == Relief::fins ? Prop::fins : Prop::piers, (wall_.bays - 1) / stride,
                   [&](int index) { return at(stride * (index + 1), first, scale, tint); });
    }

    /// On a tower they rise past the parapet, and are kept in the skyline.
    void add_broad_piers() const {
        const bool is_tower = look_.facade->scale == Scale::tower;
        const double width = is_tower ? 0.875 : 0.625, depth = is_tower ? 0.625 : 0.34375;
        const double over = is_tower && wall_.solid->roof.shape == RoofShape::flat ? 2.25 : 0;
        const float3 scale = stretch(width, wall_.top() - wall_.bottom + over, depth);
        const Rgb tint =
            look_.facade->finish == format::Finish::metal ? look_.trim : between(look_.wall, look_.trim, 0.25f);
        for (int bay = 1; bay < wall_.bays; ++bay) {
            if (!wall_.elevation.has_pier(bay)) continue;
            model_.place(Prop::block + int(look_.facade->finish),
                         at(bay, 0, scale, tint, is_tower ? kLowRiseDistance : kDetailDistance));
        }
    }

    /// Crosses about as tall as the wall is wide.
    void add_braces() const {
        const int first = shaft_start(), storeys = wall_.floors - first;
        const int crosses = int(std::round(storeys * wall_.floor_height / wall_.width()));
        if (wall_.width() < 12) return;
        for (int cross = 0; cross < crosses; ++cross) {
            const double floors = double(storeys) / crosses;
            const float3 scale = stretch(wall_.width() / kModelWall, floors * wall_.floor_height / kModelWall, 1);
            model_.place(Prop::brace, at(0, first + cross * floors, scale, look_.trim, kLowRiseDistance));
        }
    }

    const Model& model_;
    const Wall& wall_;
    const Look& look_;
    double bay_;
};

}  // namespace

void add_relief(const Model& model) {
    for (const Wall& wall : model.walls) {
        if (wall.bays < 2 || wall.floors < 2) continue;
        const bool stands_clear = wall.solid->look.facade->scale == Scale::tower && wall.floors > 5;
        if (wall.faces_street || stands_clear) Carver(model, wall).carve();
    }
}

}  // namespace sprawl::city
