#include <sprawl/city/detail/buildings/model.h>

namespace sprawl::city {
namespace {

constexpr CeilingLight kRoomLight{6, 0.2f, -0.6f, 160, format::Realm::interior};

constexpr double kPier = 0.3;           ///< As the shop front's pattern has it, and also the wall's thickness.
constexpr double kFloorLevel = 0.1875;  ///< Clear of a pavement that runs on under the building.
constexpr double kHalfEntrance = 0.6;

constexpr Rgb kWalls[] = {
    {0.6f, 0.55f, 0.45f}, {0.5f, 0.22f, 0.13f}, {0.2f, 0.35f, 0.33f}, {0.6f, 0.6f, 0.58f}, {0.55f, 0.4f, 0.16f}};
constexpr Rgb kFloors[] = {{0.3f, 0.17f, 0.1f}, {0.42f, 0.4f, 0.36f}, {0.14f, 0.14f, 0.15f}};

bool has_panes(const Room& room) { return room.door_width >= 3 * kHalfEntrance; }

bool fits(const Model& model, const Solid& solid, const Box& plan) {
    const Ring outline = expanded(plan.corners(), kPier / 3);
    const auto is_inside = [&](Point corner) {
        return solid.covers(corner) && !model.tile.site.is_built_on(corner, 0, &model.building);
    };
    const auto cuts_through = [&](const Solid& other) {
        const auto is_within = [&](double y) { return y > 0 && y < model.shop_height; };
        return overlap(other.bounds, bounds_of(outline)) && (is_within(other.bottom) || is_within(other.eaves));
    };
    bool is_dented = false;
    for_each_edge(solid.plan, [&](Point corner, Point) { is_dented = is_dented || contains(outline, corner); });
    return !is_dented && std::ranges::all_of(outline, is_inside) && std::ranges::none_of(model.solids, cuts_through);
}

class RoomBuilder {
public:
    RoomBuilder(const Model& model, const Room& room)
        : model_(model),
          room_(room),
          plan_(room.plan),
          out_(right_of(room.plan.axis)),
          ceiling_(model.shop_height - 0.5),
          random_(mix(model.setting.seed, seed_of("furniture"))) {}

    void build() {
        build_shell();
        line_walls();
        set_tables();
        hang_lamps();
    }

private:
    /// Metres to the right of the middle, as seen from the street, and from the back wall.
    [[nodiscard]] Point at(double along, double from_back) const {
        return plan_.at(0, -1) + plan_.axis * along + out_ * from_back;
    }

    void put(const Pick& thing, Point place, Point facing, double y = kFloorLevel) const {
        model_.place(thing, {.position = place, .y = y, .facing = facing, .realm = format::Realm::interior});
    }

    void build_shell() {
        Shape shape(model_.body.origin());
        const Paint plaster{material::matte, random_.pick(kWalls)}, floor{material::paving, random_.pick(kFloors)};
        const Paint dado{material::matte, random_.pick(kFloors) * 0.6}, white{material::matte, grey(0.65f)};
        const auto add_level = [&](Ring ring, double y, Paint paint, bool faces_up) {
            if (!faces_up) std::ranges::reverse(ring);
            std::vector<float3> face;
            for (const Point corner : ring) face.push_back(shape.local(corner, y));
            shape.add_flat(face, paint, [&](float3 corner) {
                const Point place{corner.x, corner.z};
                return float2(float(2 * dot(place, plan_.axis)), float(2 * dot(place, out_)));
            });
        };
        const auto add_wall = [&](Point from, Point to, double bottom, double top, Paint paint) {
            shape.add_flat(
                {shape.local(from, bottom), shape.local(to, bottom), shape.local(to, top), shape.local(from, top)},
                paint);
        };
        const Box doorway{room_.door - out_ * (kPier / 2), plan_.axis, room_.door_width / 2, kPier / 2};
        add_level(plan_.corners(), kFloorLevel, floor, true);
        add_level(plan_.corners(), ceiling_, white, false);
        add_level(doorway.corners(), kFloorLevel, floor, true);
        add_level(doorway.corners(), room_.door_height, dado, false);
        add_wall(doorway.at(-1, 1), doorway.at(1, 1), 0, kFloorLevel, dado);
        add_wall(doorway.at(-1, 1), doorway.at(-1, -1), 0, room_.door_height, dado);
        add_wall(doorway.at(1, -1), doorway.at(1, 1), 0, room_.door_height, dado);
        add_wall(doorway.at(1, -1), doorway.at(-1, -1), room_.door_height, ceiling_, plaster);
        const std::array walls{doorway.at(-1, -1), plan_.at(-1, 1), plan_.at(-1, -1),
                               plan_.at(1, -1),    plan_.at(1, 1),  doorway.at(1, -1)};
        for (std::size_t to = 1; to < walls.size(); ++to) {
            if (distance(walls[to - 1], walls[to]) < kPositionStep) continue;
            add_wall(walls[to - 1], walls[to], kFloorLevel, 1.1, dado);
            add_wall(walls[to - 1], walls[to], 1.1, ceiling_, plaster);
        }
        glaze(shape, doorway);
        // It stays for as long as the hole in the wall does.
        model_.tile.add_mesh(std::move(shape), {.position = {.y = model_.floor_y},
                                                .kind = format::SurfaceKind::building,
                                                .streaming_distance = 1.25f * kDetailDistance,
                                                .source = model_.building.source,
                                                .membership = {format::Realm::interior}});
    }

    /// A pane on each side of the way in.
    void glaze(Shape& shape, const Box& doorway) const {
        const Paint glass{material::clear_glass, {0.8f, 0.9f, 0.88f}}, frame{material::painted_metal, grey(0.03f)};
        const double top = room_.door_height;
        if (!has_panes(room_)) return;
        for (const double side : {-1.0, 1.0}) {
            const Point inner = doorway.at(side * kHalfEntrance / doorway.half_length, 0), outer = doorway.at(side, 0);
            const Point from = side > 0 ? outer : inner, to = side > 0 ? inner : outer;
            shape.add_flat({shape.local(from, kFloorLevel), shape.local(to, kFloorLevel), shape.local(to, top),
                            shape.local(from, top)},
                           glass);
            shape.add_tube(shape.local(inner, kFloorLevel), shape.local(inner, top), 0.035f, 0.035f, 4, frame);
        }
    }

    void line_walls() {
        constexpr double kUnit = 1.6;
        const Tile& tile = model_.tile;
        const int units = int(2 * plan_.half_length / kUnit);
        for (int unit = 0; unit < units; ++unit)
            put(tile.pick(Family::shelving, random_), at((unit - (units - 1) / 2.0) * kUnit, 0), out_);
        put(tile.pick(Family::counter, random_), at(1.3 - plan_.half_length, 1.7), out_);
        for (const double side : {-1.0, 1.0}) {
            for (double from_back = 2; from_back < 2 * plan_.half_width - 1; from_back += 2)
                put(tile.pick(Family::picture, random_), at(side * plan_.half_length, from_back), plan_.axis * -side,
                    1.5);
        }
    }

    /// They leave an aisle from the door to the counter.
    void set_tables() {
        constexpr double kAcross = 1.9, kDown = 2.2, kAisle = 1.3, kSeat = 0.7;
        const Pick table = model_.tile.pick(Family::room_table, random_),
                   seat = model_.tile.pick(Family::room_seat, random_);
        const double door = dot(room_.door - plan_.centre, plan_.axis);
        const int columns = int(2 * plan_.half_length / kAcross);
        for (int column = 0; column < columns; ++column) {
            const double along = (column - (columns - 1) / 2.0) * kAcross;
            if (std::abs(along - door) < kAisle) continue;
            for (double from_back = 3.8; from_back < 2 * plan_.half_width - 1.1; from_back += kDown) {
                put(table, at(along, from_back), out_);
                for (const double side : {-1.0, 1.0}) put(seat, at(along, from_back + side * kSeat), out_ * -side);
            }
        }
    }

    void hang_lamps() {
        constexpr double kSpacing = 3.6;
        const Pick lamp = model_.tile.pick(Family::ceiling_lamp, random_);
        const int columns = std::max(int(2 * plan_.half_length / kSpacing), 1);
        for (int column = 0; column < columns; ++column) {
            for (const double across : {-0.5, 0.45}) {
                const Point place = plan_.at((2.0 * column + 1) / columns - 1, across);
                put(lamp, place, out_, ceiling_);
                model_.tile.add_ceiling_light(place, model_.floor_y + ceiling_ - 0.85, Rgb{1, 0.8f, 0.58f} * 150,
                                              kRoomLight);
            }
        }
    }

    const Model& model_;
    const Room& room_;
    const Box& plan_;
    Point out_;
    double ceiling_;
    Random random_;
};

}  // namespace

std::optional<Room> plan_room(const Model& model, const Wall& wall) {
    constexpr double kHighestStep = 0.1, kDoorShare = 0.72;
    Random random(mix(model.setting.seed, seed_of("room")));
    const bool is_wanted = (model.setting.urban && random.chance(0.3 * model.dressing)) || model.needs_room;
    if (wall.shop_bays < 2 || !is_wanted) return {};
    const int bays = std::min(random.whole(2, 3), wall.shop_bays), first = random.whole(0, wall.shop_bays - bays);
    const double bay = wall.width() / wall.shop_bays, door = (first + random.whole(0, bays - 1) + 0.5) / wall.shop_bays;
    const std::optional<double> outside = model.ground.footing(wall.at(door, 1), 0.5);
    if (!outside || model.floor_y - *outside > kHighestStep) return {};
    for (const double depth : {9.5, 7.5, 5.5}) {
        const Box plan{wall.at((first + bays / 2.0) / wall.shop_bays, -kPier - depth / 2),
                       direction(wall.from, wall.to), bays * bay / 2 - kPier, depth / 2};
        if (fits(model, *wall.solid, plan))
            return Room{plan, wall.at(door), bay - 2 * kPier, kDoorShare * model.shop_height};
    }
    return {};
}

void build_room(const Model& model, const Room& room) { RoomBuilder(model, room).build(); }

Entrance entrance_of(const Model& model, const Room& room) {
    constexpr double kClearOfCounter = 3;
    const Point out = right_of(room.plan.axis);
    return {.position = room.door - out * (kPier / 2),
            .out = out,
            .floor_y = model.floor_y + kFloorLevel,
            .width = has_panes(room) ? 2 * kHalfEntrance : room.door_width,
            .height = room.door_height - kFloorLevel,
            .aisle_end = room.door - out * (kPier + 2 * room.plan.half_width - kClearOfCounter)};
}

}  // namespace sprawl::city
