// What entities are made from. None of these owns its names.
#pragma once

#include <sprawl/entity/components.h>
#include <sprawl/reflect/settings.h>

namespace sprawl::entity {

using reflection::Setting;

constexpr std::size_t kMostComponents = 16, kMostSettings = 128, kMostAppearances = 8, kMostParts = 16;
constexpr std::uint32_t kNoMesh = 0xffffffff;

/// A mesh, a light or both, in the entity's space.
struct Part {
    std::uint32_t mesh = kNoMesh;  ///< The N of the world's `mesh/N`.
    float3 position{};
    Quat rotation{};
    float3 scale{1.0f, 1.0f, 1.0f};
    std::uint32_t tint = 0xffffffff;
    float spin = 0;  ///< About the entity's Y, in radians a second.
    float3 light{};  ///< In candela.
    float range = 8;
    bool is_detail = false;  ///< Shown only while the entity is near.
};

inline void describe(reflection::Description<Part>& type) {
    type.name("Part").property("mesh", &Part::mesh).property("position", &Part::position);
    type.property("rotation", &Part::rotation).property("scale", &Part::scale).property("tint", &Part::tint);
    type.property("spin", &Part::spin).property("light", &Part::light).property("range", &Part::range);
    type.property("is_detail", &Part::is_detail);
}

/// One way for an entity to look. No logic can read it, so a new look cannot change what happens.
struct Appearance {
    std::string_view name;
    StaticVector<Part, kMostParts> parts;
};

struct Template {
    std::string_view name;
    /// By the names in their descriptions. Transform, Lod and Visual need not be listed.
    StaticVector<std::string_view, kMostComponents> components{};
    /// Each is named like "Body.mass", or just "mass" if only one component has that.
    StaticVector<Setting, kMostSettings> settings{};
    StaticVector<Appearance, kMostAppearances> appearances{};
};

}  // namespace sprawl::entity
