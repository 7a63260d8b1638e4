// Which of a city's props are solid, and which of those can be knocked over. The rest, such as all that is fixed to
// walls, stop nothing.
#include <sprawl/city/detail/props/props.h>

namespace sprawl::city {
namespace {

using enum format::PropStuff;

constexpr float kHeadHeight = 1.9f;

/// As tall as the mesh, and as wide as it is below `height`: a lamp's pole without its arm.
Aabb footprint_of(const prefab::Mesh& mesh, float height = kHeadHeight) {
    Aabb box;
    float top = 0;
    for (const prefab::Vertex& vertex : mesh.levels[0].surface.vertices) {
        if (vertex.position.y < height) box.grow(vertex.position);
        top = max(top, vertex.position.y);
    }
    box.low.y = 0;
    box.high.y = top;
    return box;
}

/// How a kind of thing is made. Its mass follows from its size.
struct Make {
    format::PropStuff stuff;
    float density;  ///< Kilograms in a cubic metre of its box.
    float toughness;
    float fixing = 0;  ///< The strength of what holds it down.
    bool has_light = false;
};

constexpr Make kLamp{metal, 50, 200, 4500, true};
constexpr Make kPost{metal, 300, 110, 1500};
constexpr Make kFurniture{wood, 35, 24};

constexpr std::pair<Prop, Make> kLooseProps[] = {{Prop::street_lamp, kLamp},
                                                 {Prop::avenue_lamp, kLamp},
                                                 {Prop::blade_lamp, kLamp},
                                                 {Prop::park_lamp, {metal, 100, 200, 3000, true}},
                                                 {Prop::hydrant, {water_main, 500, 120, 3500}},
                                                 {Prop::bin, {rubbish, 60, 55}},
                                                 {Prop::bench, {wood, 45, 26, 900}},
                                                 {Prop::bollard, {metal, 600, 150, 3000}},
                                                 {Prop::lane_post, {plastic, 80, 150}}};

constexpr std::pair<Family, Make> kLooseFamilies[] = {{Family::kerb_thing, {metal, 70, 110, 400}},
                                                      {Family::kerb_row, {metal, 60, 110, 600}},
                                                      {Family::quay_thing, kPost},
                                                      {Family::gate_thing, kPost},
                                                      {Family::street_seat, {wood, 60, 30, 900}},
                                                      {Family::shop_thing, {metal, 70, 70}},
                                                      {Family::cafe_table, {wood, 12, 24}},
                                                      {Family::refuse, {rubbish, 45, 45}},
                                                      {Family::rubbish_heap, {rubbish, 20, 8}},
                                                      {Family::road_works, {plastic, 15, 20}},
                                                      {Family::fence, {wood, 120, 12, 600}},
                                                      {Family::garden_thing, kFurniture},
                                                      {Family::yard_goods, {wood, 120, 30}},
                                                      {Family::room_table, kFurniture},
                                                      {Family::room_seat, kFurniture}};

constexpr Family kSolidFamilies[] = {Family::stall,     Family::container, Family::yard_plant, Family::crane,
                                     Family::quay_rail, Family::counter,   Family::shelving};
constexpr Prop kSolidPoles[] = {Prop::signal_red, Prop::signal_green, Prop::direction_signs, Prop::message_board};

void make_solid(prefab::Mesh& mesh, Aabb box) {
    if (!box.is_empty()) mesh.collider.boxes.push_back(box);
}

void make_loose(prefab::Mesh& mesh, const Make& make) {
    constexpr float kSpeedToShift = 1.5f;
    const Aabb box = footprint_of(mesh);
    const float mass = round(clamp(make.density * box.size().x * box.size().y * box.size().z, 3.0f, 150.0f));
    make_solid(mesh, box);
    mesh.collider.prop = {mass, make.fixing + mass * kSpeedToShift, make.toughness, make.stuff, make.has_light};
}

}  // namespace

void PropShelf::add_colliders() {
    const auto mesh_of = [this](Prop prop) -> prefab::Mesh& { return meshes_[std::size_t(prop)]; };
    for (const auto& [prop, make] : kLooseProps) make_loose(mesh_of(prop), make);
    for (const auto& [family, make] : kLooseFamilies) {
        for (const Prop prop : (*this)[family]) make_loose(mesh_of(prop), make);
    }
    for (const Family family : kSolidFamilies) {
        for (const Prop prop : (*this)[family]) make_solid(mesh_of(prop), footprint_of(mesh_of(prop)));
    }
    for (const Prop prop : kSolidPoles) make_solid(mesh_of(prop), footprint_of(mesh_of(prop), 0.5f));
    for (int kind = 0; kind < kCarKinds; ++kind) {
        // Below the mirrors.
        make_solid(mesh_of(Prop::first_car + kind), footprint_of(mesh_of(Prop::first_car + kind), 0.7f));
    }
    for (Prop tree = Prop::plane_tree; tree <= Prop::conifer; tree = tree + 1) {
        // The trunk is narrower than its roots.
        const float half = footprint_of(mesh_of(tree), 0).size().x / 4;
        make_solid(mesh_of(tree), {{-half, 0, -half}, {half, float(kTreeHeight) / 2, half}});
    }
    // Its back and its advert, so that one can stand in it.
    make_solid(mesh_of(Prop::bus_shelter), {{-2, 0, -0.75f}, {2.05f, 2.45f, -0.3f}});
    make_solid(mesh_of(Prop::bus_shelter), {{1.9f, 0, -0.75f}, {2.05f, 2.45f, 0.6f}});
}

}  // namespace sprawl::city
