#include <sprawl/city/detail/props/sketch.h>
#include <sprawl/math/bounds.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {

void PropShelf::set(Prop prop, std::vector<Level> levels) {
    const auto index = std::size_t(prop);
    meshes_.resize(std::max(meshes_.size(), index + 1));
    facts_.resize(meshes_.size());
    prefab::Mesh& mesh = meshes_[index];
    mesh.position_step = 1.0f / 1024;
    mesh.collider = prefab::Collider::none();
    Aabb box;
    for (Level& level : levels) {
        mesh.levels.push_back({level.shape.take(), level.error});
        for (const prefab::Vertex& vertex : mesh.levels.back().surface.vertices) box.grow(vertex.position);
    }
    facts_[index].size = box.size();
    facts_[index].is_foliage = prop <= Prop::conifer;
}

void PropShelf::add(Family family, std::initializer_list<Sketch> members) {
    for (const Sketch& sketch : members) {
        const auto prop = Prop(meshes_.size());
        set(prop, sketch.levels());
        families_[std::size_t(family)].push_back(prop);
        facts_.back().takes_paint = sketch.takes_paint();
        facts_.back().is_foliage = family >= Family::tuft;
        // The cook rounds a node's turn as coarsely as its mesh allows, and coarse numbers compress.
        meshes_.back().position_step = family >= Family::tuft ? 1.0f / 128 : 1.0f / 256;
    }
}

PropShelf make_props() {
    PropShelf shelf;
    for (const auto add :
         {add_trees, add_street_props, add_street_lights, add_road_marks, add_clutter_props, add_cars,
          add_building_props, add_roof_props, add_glyphs, add_window_families, add_wall_families, add_street_families,
          add_clutter_families, add_yard_families, add_home_families, add_plant_families}) {
        add(shelf);
    }
    shelf.add_colliders();
    return shelf;
}

}  // namespace sprawl::city
