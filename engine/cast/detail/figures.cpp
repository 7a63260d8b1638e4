#include <sprawl/cast/detail/figures.h>
#include <sprawl/format/geometry.h>

namespace sprawl::cast::detail {
namespace {

void note_materials(const format::MeshView& mesh, std::span<std::uint8_t> is_used) {
    for (const format::Cluster& cluster : mesh.clusters) {
        for (const uint triangle : mesh.triangles.subspan(cluster.first_triangle, cluster.triangle_count))
            is_used[cluster.first_material + format::triangle_material_offset(triangle)] = 1;
    }
}

}  // namespace

Figures::Figures(const Models& models, world::Streamer& streamer, scene::Scene& scene) : scene_{scene} {
    const std::span materials = models.world().manifest().materials;
    Vector<std::uint8_t> is_used(materials.size(), 0, memory::pools::animation);
    for (const format::FigureInfo& info : models.cast().figures) {
        const format::Figure& figure = models.figure(std::uint32_t(ids_.size()));
        note_materials(format::MeshView{figure.mesh.span()}, is_used);
        if (info.binding_count == 0) {
            ids_.push_back(scene.add_geometry(figure.mesh));
        } else {
            const auto skin = scene.add_skin(figure.mesh, figure.weights, info.binding_count, figure.morphs);
            ids_.push_back(skin ? std::optional{*skin} : std::nullopt);
        }
    }
    for (std::size_t index = 0; index < materials.size(); ++index) {
        for (const format::TextureUse* map : format::maps_of(materials[index])) {
            if (is_used[index] != 0 && map->texture != format::kNoTexture) streamer.keep_texture(map->texture);
        }
    }
}

Figures::~Figures() {
    for (const std::optional<scene::GeometryId> id : ids_) {
        if (id) scene_.remove_geometry(*id);
    }
}

}  // namespace sprawl::cast::detail
