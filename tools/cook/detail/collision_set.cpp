#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/collision_set.h>
#include <sprawl/cook/detail/placement.h>
#include <sprawl/prefab/skyline.h>

#include <immintrin.h>

namespace sprawl::cook::detail {
namespace {

using format::CollisionShape;
using Use = prefab::Collider::Use;

constexpr int kFixedPerStep = int(kFixedStepsPerMetre / format::kCollisionStepsPerMetre);

std::uint32_t z_order_code(float3 metres) {
    const auto cell = uint3((clamp(metres, -kWorldLimitMetres, kWorldLimitMetres - 1) + kWorldLimitMetres) /
                            format::kCollisionTileMetres);
    return _pdep_u32(cell.x, 0x55555555) | _pdep_u32(cell.z, 0xaaaaaaaa);
}

template <class T>
const T* property(const prefab::DataNode& node, const std::string& name) {
    const auto found = node.properties.find(name);
    return found == node.properties.end() ? nullptr : std::get_if<T>(&found->second);
}

float number_or(const prefab::DataNode& node, const std::string& name, float otherwise) {
    const auto* numbers = property<std::vector<double>>(node, name);
    return numbers != nullptr && numbers->size() == 1 ? float(numbers->front()) : otherwise;
}

}  // namespace

CollisionSet& CollisionSets::set_at(float3 metres, prefab::Membership membership) {
    return sets_[{membership.realm == format::Realm::quest ? membership.quest + 1 : 0, z_order_code(metres)}];
}

Result<> CollisionSets::add_piece(const format::CollisionForm& form, format::CollisionPiece piece,
                                  prefab::Membership membership) {
    if (!format::is_valid(form)) return fail(ErrorCode::bad_input, "its collision has an impossible size or material");
    if (form.prop.mass == 0) piece.placement.tint = piece.placement.seed = 0;
    if (form.prop.has_light == 0) piece.light = piece.placement.position;
    const Aabb bounds = placed_box(piece.placement, form.box);
    CollisionSet& set = set_at(bounds.centre(), membership);
    set.pieces.push_back({form, piece});
    set.bounds.grow(bounds);
    return {};
}

Result<> CollisionSets::add_triangle(std::array<float3, 3> corners, const format::Placement& placement,
                                     prefab::Membership membership) {
    if (placement.scale.x * placement.scale.y * placement.scale.z < 0) std::swap(corners[1], corners[2]);
    std::array<int3, 3> steps;
    Aabb bounds;
    for (std::size_t index = 0; index < 3; ++index) {
        const float3 offset = rotate(placement.rotation, corners[index] * placement.scale);
        if (!(length(offset) < 4 * kWorldLimitMetres)) {
            return fail(ErrorCode::bad_input, "a corner of its collision is too far off or not a number");
        }
        const int3 fixed = translated(placement.position, offset).fixed;
        steps[index] = (fixed / (kFixedPerStep / 2) + sign(fixed)) / 2;
        bounds.grow(float3(steps[index]) / format::kCollisionStepsPerMetre);
    }
    if (steps[0] == steps[1] || steps[1] == steps[2] || steps[2] == steps[0]) return {};
    CollisionSet& set = set_at(bounds.centre(), membership);
    set.corners.insert(set.corners.end(), steps.begin(), steps.end());
    set.bounds.grow(bounds);
    return {};
}

std::optional<WorldPosition> CollisionSets::light_in(const format::Placement& placement, format::MeshBox box) const {
    constexpr float kMargin = 0.1f;
    const Aabb around = placed_box(placement, {box.centre, box.half_size + kMargin});
    for (const prefab::LightNode& light : lights_) {
        const float3 metres{float(light.position.x), float(light.position.y), float(light.position.z)};
        if (metres.y > around.centre().y && contains(around, {metres, metres}))
            return to_world_position(light.position);
    }
    return std::nullopt;
}

Result<> CollisionSets::add(const prefab::MeshNode& node, const format::Placement& placement, const prefab::Mesh& mesh,
                            format::MeshBox box, std::optional<std::uint32_t> number) {
    const prefab::Collider& collider = mesh.collider;
    if (node.source == prefab::kBackdropSource) return {};
    if (collider.use == Use::boxes) {
        for (const Aabb& solid : collider.boxes) {
            format::CollisionForm form{.box = {solid.centre(), solid.size() / 2.0f}};
            std::optional<WorldPosition> light;
            if (number && collider.boxes.size() == 1 && collider.prop.mass != 0) {
                form.mesh = *number;
                form.prop = collider.prop;
                if (form.prop.has_light != 0) light = light_in(placement, box);
                form.prop.has_light = light.has_value();
            }
            SPRAWL_TRY(add_piece(form, {placement, light.value_or(WorldPosition{})}, node.membership));
        }
    } else if (collider.use == Use::stand_in) {
        const std::vector<float3>& corners = collider.corners;
        for (std::size_t end = 3; end <= corners.size(); end += 3) {
            SPRAWL_TRY(
                add_triangle({corners[end - 3], corners[end - 2], corners[end - 1]}, placement, node.membership));
        }
    } else if (node.kind == format::SurfaceKind::foliage) {
        return {};
    } else if (number) {
        return add_piece({.shape = CollisionShape::library_mesh, .box = box, .mesh = *number}, {placement, {}},
                         node.membership);
    } else {
        const prefab::Surface& surface = mesh.levels[0].surface;
        for (std::size_t triangle = 0; triangle < surface.materials.size(); ++triangle) {
            const auto at = [&](std::size_t corner) {
                return surface.vertices[surface.indices[3 * triangle + corner]].position;
            };
            SPRAWL_TRY(add_triangle({at(0), at(1), at(2)}, placement, node.membership));
            if ((library_.materials[surface.materials[triangle]].flags & format::kMaterialDoubleSided) == 0) continue;
            SPRAWL_TRY(add_triangle({at(0), at(2), at(1)}, placement, node.membership));
        }
    }
    return {};
}

Result<> CollisionSets::add(const prefab::DataNode& node, const format::DataNode& placed) {
    if (library_.node_types[node.type] != "collision") return {};
    constexpr std::array<std::string_view, 4> kShapes{"box", "sphere", "cylinder", "capsule"};
    const auto* shape = property<std::string>(node, "shape");
    const auto found = std::ranges::find(kShapes, shape != nullptr ? std::string_view{*shape} : kShapes[0]);
    if (found == kShapes.end()) return fail(ErrorCode::bad_input, "its shape '", *shape, "' is unknown");
    return add_piece({.shape = CollisionShape(found - kShapes.begin()),
                      .box = {{}, placed.half_size},
                      .friction = number_or(node, "friction", format::CollisionForm{}.friction),
                      .restitution = number_or(node, "restitution", 0)},
                     {{placed.position, placed.rotation}, {}}, node.membership);
}

Result<> CollisionSets::add(const prefab::Barrier& barrier) {
    return add_piece({.box = {{}, barrier.half_size}}, {{.position = SPRAWL_TRY(place(barrier.centre))}, {}}, {});
}

Result<CollisionFragments> CollisionSets::store(Store& store) const {
    CollisionFragments fragments;
    for (const auto& [key, set] : sets_) fragments.emplace_back(key, SPRAWL_TRY(store.put_value(set)));
    return fragments;
}

}  // namespace sprawl::cook::detail
