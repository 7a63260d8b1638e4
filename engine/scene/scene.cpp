#include <sprawl/core/assert.h>
#include <sprawl/scene/detail/skins.h>
#include <sprawl/scene/detail/slot_allocator.h>
#include <sprawl/scene/scene.h>

#include <cstring>
#include <utility>

namespace sprawl::scene {
namespace {

using detail::SlotAllocator;

/// Slots of one kind of proxy. Only the last write to a slot is kept, so the GPU can apply them all at once.
template <class Proxy>
class ProxySlots {
public:
    explicit ProxySlots(std::uint32_t capacity) : slots_{capacity} { change_of_slot_.resize(capacity); }

    template <class Id>
    std::optional<Id> add(Vector<SlotChange<Proxy>>& changes, const Proxy& proxy) {
        const std::optional<std::uint32_t> slot = slots_.acquire();
        if (!slot) return std::nullopt;
        change_for(changes, *slot).proxy = proxy;
        return Id{*slot};
    }

    void move(Vector<SlotChange<Proxy>>& changes, std::uint32_t slot, const Proxy& proxy) {
        SPRAWL_CHECK(slots_.is_used(slot), "a proxy was moved after it was removed");
        std::optional<Proxy>& latest = change_for(changes, slot).proxy;
        const bool is_new = latest && !latest->has_moved;
        latest = proxy;
        latest->has_moved = !is_new;
    }

    void replace(Vector<SlotChange<Proxy>>& changes, std::uint32_t slot, const Proxy& proxy) {
        SPRAWL_CHECK(slots_.is_used(slot), "a proxy was moved after it was removed");
        change_for(changes, slot).proxy = proxy;
    }

    void remove(Vector<SlotChange<Proxy>>& changes, std::uint32_t slot) {
        slots_.release(slot);
        change_for(changes, slot).proxy.reset();
    }

    [[nodiscard]] std::uint32_t end() const { return slots_.end(); }
    [[nodiscard]] std::uint32_t room() const { return slots_.room(); }

private:
    SlotChange<Proxy>& change_for(Vector<SlotChange<Proxy>>& changes, std::uint32_t slot) {
        // An index left from an earlier frame fails this test, so the table is never cleared.
        std::uint32_t& index = change_of_slot_[slot];
        if (index >= changes.size() || changes[index].slot != slot) {
            index = static_cast<std::uint32_t>(changes.size());
            changes.push_back({slot, std::nullopt});
        }
        return changes[index];
    }

    SlotAllocator slots_;
    Vector<std::uint32_t> change_of_slot_{memory::pools::rendering};
};

}  // namespace

struct Scene::State {
    explicit State(const Limits& limits)
        : geometries{limits.geometries}, instances{limits.instances}, lights{limits.lights}, skins{limits.geometries} {}

    SlotAllocator geometries;
    ProxySlots<Instance> instances;
    ProxySlots<PlacedLight> lights;
    detail::Skins skins;
    Changes changes;
    float fade_scale = 1;
};

Scene::Scene(const Limits& limits) : state_{make_unique_in<State>(memory::pools::rendering, limits)} {}
Scene::~Scene() = default;

std::optional<GeometryId> Scene::add_geometry(memory::SharedBytes meshes) {
    const std::optional<std::uint32_t> slot = state_->geometries.acquire();
    if (!slot) return std::nullopt;
    state_->changes.added_geometry.push_back({GeometryId{*slot}, std::move(meshes)});
    return GeometryId{*slot};
}

Result<GeometryId> Scene::add_skin(memory::SharedBytes mesh, std::span<const VertexWeights> weights,
                                   std::uint32_t joint_count, const format::Morphs& morphs) {
    SPRAWL_TRY(detail::check_skin(mesh, weights, joint_count, morphs));
    const std::optional<std::uint32_t> slot = state_->geometries.acquire();
    if (!slot) return fail(ErrorCode::full, "the scene has no room for another geometry");
    state_->skins.add_skin(state_->changes, GeometryId{*slot}, std::move(mesh), weights, joint_count, morphs);
    return GeometryId{*slot};
}

std::optional<GeometryId> Scene::add_pose(GeometryId skin, std::span<const float4x4> joints) {
    const std::optional<std::uint32_t> slot = state_->geometries.acquire();
    if (!slot) return std::nullopt;
    state_->skins.add_pose(state_->changes, GeometryId{*slot}, skin);
    if (!joints.empty()) set_pose(GeometryId{*slot}, joints);
    return GeometryId{*slot};
}

void Scene::set_pose(GeometryId pose, std::span<const float4x4> joints) {
    state_->skins.set_pose(state_->changes, pose, joints);
}

std::uint32_t Scene::queue_pose(GeometryId pose) { return state_->skins.queue_pose(state_->changes, pose); }

std::span<float4x4> Scene::queued_joints() { return state_->changes.joints; }

void Scene::remove_geometry(GeometryId id) {
    state_->skins.remove(id);
    state_->changes.removed_geometry.push_back(id);
}

std::optional<InstanceId> Scene::add_instance(const Instance& instance) {
    Instance added = instance;
    added.has_moved = false;
    return state_->instances.add<InstanceId>(state_->changes.instances, added);
}

void Scene::move_instance(InstanceId id, const Instance& instance) {
    state_->instances.move(state_->changes.instances, std::to_underlying(id), instance);
}

void Scene::remove_instance(InstanceId id) {
    state_->instances.remove(state_->changes.instances, std::to_underlying(id));
}

std::uint32_t Scene::room_for_instances() const { return state_->instances.room(); }

void Scene::set_fade_scale(float scale) { state_->fade_scale = scale; }

std::optional<LightId> Scene::add_light(const PlacedLight& light) {
    return state_->lights.add<LightId>(state_->changes.lights, light);
}

void Scene::move_light(LightId id, const PlacedLight& light) {
    state_->lights.replace(state_->changes.lights, std::to_underlying(id), light);
}

void Scene::remove_light(LightId id) { state_->lights.remove(state_->changes.lights, std::to_underlying(id)); }

void Scene::set_materials(std::span<const format::Material> materials) {
    if (materials.empty()) return;
    state_->changes.materials = memory::SharedBytes::allocate(memory::pools::rendering, materials.size_bytes());
    std::memcpy(state_->changes.materials.data(), materials.data(), materials.size_bytes());
}

void Scene::set_texture(std::uint32_t index, memory::SharedBytes image) {
    state_->changes.textures.push_back({index, std::move(image)});
}

void Scene::remove_texture(std::uint32_t index) { state_->changes.textures.push_back({index, {}}); }

void Scene::capture(Snapshot& snapshot) {
    // Geometry slots are freed only now, so that one snapshot never names two geometries by one id.
    for (const GeometryId id : state_->changes.removed_geometry) state_->geometries.release(std::to_underlying(id));
    std::swap(snapshot.changes, state_->changes);
    state_->changes.clear();
    snapshot.instance_slots = state_->instances.end();
    snapshot.fade_scale = state_->fade_scale;
    snapshot.light_slots = state_->lights.end();
}

}  // namespace sprawl::scene
