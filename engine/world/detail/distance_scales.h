#pragma once

#include <sprawl/format/sector.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

#include <algorithm>

namespace sprawl::world::detail {

/// The multipliers of streaming distances: one for each type of node, and one for all.
class DistanceScales {
public:
    static constexpr std::array<std::string_view, 3> kBuiltInTypes{"mesh", "foliage", "light"};

    explicit DistanceScales(std::size_t data_types)
        : by_type_(kBuiltInTypes.size() + data_types, 1.0f, memory::pools::streaming) {}

    /// Types count through kBuiltInTypes and then those of data nodes.
    void set_type(std::size_t type, float scale) { change(by_type_[type], scale); }
    void set_overall(float scale) { change(overall_, scale); }

    /// Changes whenever a multiplier does. It is never 0.
    [[nodiscard]] std::uint32_t version() const { return version_; }
    [[nodiscard]] float overall() const { return overall_; }
    [[nodiscard]] float largest() const { return overall_ * std::ranges::max(by_type_); }
    [[nodiscard]] float of_meshes() const { return overall_ * by_type_[kMesh]; }
    [[nodiscard]] float of(const format::Sector& sector, std::uint32_t node) const {
        return overall_ * of_type_alone(sector, node);
    }

    [[nodiscard]] float of_type_alone(const format::Sector& sector, std::uint32_t node) const {
        const std::size_t meshes = sector.mesh_nodes.size(), lights = sector.light_nodes.size();
        if (node < meshes)
            return by_type_[sector.mesh_nodes[node].kind == format::SurfaceKind::foliage ? kFoliage : kMesh];
        if (node < meshes + lights) return by_type_[kLight];
        return by_type_[kBuiltInTypes.size() + sector.data_nodes[node - meshes - lights].type];
    }

private:
    static constexpr std::size_t kMesh = 0, kFoliage = 1, kLight = 2;

    void change(float& scale, float to) { version_ += std::exchange(scale, to) != to ? 1 : 0; }

    Vector<float> by_type_;
    float overall_ = 1;
    std::uint32_t version_ = 1;
};

}  // namespace sprawl::world::detail
