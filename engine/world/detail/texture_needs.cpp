#include <sprawl/world/detail/texture_needs.h>

namespace sprawl::world::detail {
namespace {

constexpr float kMetresBetweenSweeps = 0.5f;
constexpr float kNearestMetres = 0.05f;
constexpr std::size_t kPacedVisits = 4096;

}  // namespace

TextureNeeds::TextureNeeds(const format::Manifest& manifest)
    : pixels_(manifest.textures.size(), 0.0f, memory::pools::streaming) {}

bool TextureNeeds::is_stale(const Residency& residency, std::span<const Observer> observers, float focal_pixels) const {
    const auto is_near = [](const Observer& now, const Observer& then) {
        return length(offset_between(then.position, now.position)) < kMetresBetweenSweeps;
    };
    return residency.activations() != activations_ || focal_pixels != focal_pixels_ ||
           !std::ranges::equal(observers, observers_, is_near);
}

std::size_t TextureNeeds::visit(const ResidentSector& sector, std::span<const Geometry> library) {
    const format::Sector& nodes = sector.nodes();
    const auto has_textures = [&](std::uint32_t mesh) { return !library[mesh].textures.empty(); };
    if (sector.own_geometry.textures.empty() && std::ranges::none_of(nodes.library_meshes, has_textures)) return 1;

    std::size_t visits = nodes.mesh_nodes.size();
    for (std::size_t index = 0; index < nodes.mesh_nodes.size(); ++index) {
        const format::MeshNode& node = nodes.mesh_nodes[index];
        const std::span<const TextureUser> users =
            node.owner == format::MeshOwner::library
                ? std::span<const TextureUser>{library[node.mesh].textures}
                : std::span<const TextureUser>{std::ranges::equal_range(std::span{sector.own_geometry.textures},
                                                                        node.mesh, {}, &TextureUser::mesh)};
        if (users.empty()) continue;
        const format::NodeRange& range = nodes.ranges[index];
        float nearest = std::numeric_limits<float>::max();
        for (const Observer& observer : observers_) {
            nearest =
                min(nearest, distance(offset_between(nodes.origin, observer.position), range.centre) - range.radius);
        }
        float scale = 0;
        for (const format::Placement& placement : nodes.placements_of(node))
            scale = max(scale, max_lane(abs(placement.scale)));
        const float pixels_a_unit = focal_pixels_ * scale / max(nearest, kNearestMetres);
        for (const TextureUser& user : users)
            pixels_[user.texture] = max(pixels_[user.texture], user.span * pixels_a_unit);
        visits += node.placement_count;
    }
    return visits;
}

bool TextureNeeds::update(Residency& residency, std::span<const Observer> observers, float focal_pixels,
                          bool is_paced) {
    if (is_stale(residency, observers, focal_pixels) && (!next_sector_ || !is_paced)) {
        observers_.assign(observers.begin(), observers.end());
        focal_pixels_ = focal_pixels;
        activations_ = residency.activations();
        std::ranges::fill(pixels_, 0.0f);
        next_sector_ = 0;
    }
    if (!next_sector_) return true;

    const std::uint32_t first = *std::exchange(next_sector_, std::nullopt);
    std::size_t visits = 0;
    residency.active().for_each([&](std::uint32_t sector) {
        if (sector < first || next_sector_) return;
        if (is_paced && visits >= kPacedVisits) {
            next_sector_ = sector;
        } else {
            visits += visit(*residency.attacher().resident(sector), residency.library().meshes());
        }
    });
    if (next_sector_) return false;
    residency.library().textures().set_needs(pixels_);
    return !is_stale(residency, observers, focal_pixels);
}

}  // namespace sprawl::world::detail
