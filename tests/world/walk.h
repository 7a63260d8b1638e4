#pragma once

#include "support/town.h"

#include <sprawl/core/hash.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/texture_part.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/world/streamer.h>

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace sprawl::world {

/// What a renderer would hold, going by the snapshots alone. It expects each change to make sense.
struct SceneMirror {
    void apply(const scene::Changes& changes) {
        for (const auto& upload : changes.added_geometry)
            EXPECT_TRUE(geometries.emplace(upload.id, keeps_meshes ? upload.meshes : memory::SharedBytes{}).second);
        for (const scene::GeometryId id : changes.removed_geometry) EXPECT_EQ(geometries.erase(id), 1u);
        for (const auto& [index, image] : changes.textures) {
            if (image.empty()) {
                EXPECT_EQ(textures.erase(index), 1u);
                continue;
            }
            const format::TextureHeader header = format::check_texture(image.span()).value();
            EXPECT_NE(std::exchange(textures[index], header), header);
            history = hash_combine(hash_combine(history, index), header.width);
        }
        for (const auto& [slot, light] : changes.lights) light ? void(lights.insert(slot)) : void(lights.erase(slot));
        for (const auto& [slot, instance] : changes.instances) {
            instance ? void(instances[slot] = *instance) : void(instances.erase(slot));
            history = hash_combine(hash_combine(history, slot), instance ? instance->stable_id : ~0u);
            if (instance) history = hash_combine(history, std::to_underlying(instance->geometry));
        }
        if (changes.removed_geometry.empty()) return;
        for (const auto& [slot, instance] : instances) ASSERT_TRUE(geometries.contains(instance.geometry));
    }

    std::set<std::uint32_t> mesh_ids() const {
        std::set<std::uint32_t> ids;
        for (const auto& [slot, instance] : instances) EXPECT_TRUE(ids.insert(instance.stable_id).second);
        return ids;
    }

    bool keeps_meshes = false;
    std::map<scene::GeometryId, memory::SharedBytes> geometries;
    std::map<std::uint32_t, format::TextureHeader> textures;
    std::set<std::uint32_t> lights;
    std::map<std::uint32_t, scene::Instance> instances;
    std::uint64_t history = 0;  ///< A hash of every change to an instance or a texture.
};

inline Observer at(float x, float z, float3 velocity = {}) { return {translated({}, {x, 2, z}), velocity}; }

/// A streamer on a world, with all that it needs.
struct Walk {
    explicit Walk(const std::string& path, const scene::Limits& limits = {})
        : world{World::open(path).value()}, scene{limits}, streamer{world, scene, limits} {}

    void update(const Observer& observer) { update(std::span{&observer, 1}); }
    void update(std::span<const Observer> observers) {
        streamer.grant(budget);
        jobs::Builder chain;
        streamer.update(chain, observers, distance_scale);
        jobs::Scheduler::current().run_until(chain.finish());
        capture();
    }

    void capture() {
        scene.capture(snapshot);
        most_changes = std::max(most_changes, snapshot.changes.instances.size() + snapshot.changes.lights.size());
        mirror.apply(snapshot.changes);
        snapshot.changes.clear();
    }

    void settle(const Observer& observer) { settle(std::span{&observer, 1}); }
    void settle(std::span<const Observer> observers) {
        do {
            jobs::Scheduler::current().run_until(streamer.loads());
            update(observers);
        } while (streamer.progress() != Progress::settled);
    }

    World world;
    scene::Scene scene;
    Streamer streamer;
    Budget budget;
    float distance_scale = 1;
    scene::Snapshot snapshot;
    SceneMirror mirror;
    std::size_t most_changes = 0;
};

/// A placement or a light as the cook's own reader gives it.
struct ReferenceNode {
    std::uint32_t id, sector;
    bool is_light;
    format::NodeRange own;    ///< From the world's origin.
    format::NodeRange whole;  ///< Of the instancing node that it streams with.

    /// Negative inside its streaming distance.
    static float beyond(const format::NodeRange& range, const Observer& observer, float scale) {
        return length(range.centre - offset_between({}, observer.position)) - range.radius - range.distance * scale;
    }
    float beyond(const Observer& observer, float scale = 1) const { return beyond(own, observer, scale); }
};

class InTown : public testing::Test {
protected:
    InTown() {
        scheduler->flag_jobs_longer_than({});
        const cook::WorldFile file = cook::WorldFile::open(path).value();
        const format::Manifest manifest = file.manifest().value();
        for (std::uint32_t index = 0; index < manifest.sectors.size(); ++index) {
            const format::Sector sector = file.sector(index, manifest).value();
            for (const format::MeshNode& node : sector.mesh_nodes) {
                const auto box = [&]() -> format::MeshBox {
                    if (node.owner == format::MeshOwner::library) return manifest.meshes[node.mesh].box;
                    const format::MeshView mesh{sector.geometry.span().subspan(node.mesh)};
                    return {mesh.header.centre, mesh.header.half_size};
                }();
                const auto whole = range_of(sector.placements_of(node), box, node.streaming_distance, {});
                for (const format::Placement& one : sector.placements_of(node)) {
                    nodes.push_back({uint(nodes.size()), index, false,
                                     range_of({&one, 1}, box, node.streaming_distance, {}), whole});
                }
            }
            for (const format::LightNode& light : sector.light_nodes) {
                nodes.push_back({uint(nodes.size()), index, true, range_of(light, {}), range_of(light, {})});
            }
        }
    }

    /// A sector that has nodes in range.
    std::uint32_t sector_near(const Observer& observer) const {
        return std::ranges::min(nodes, {}, [&](const ReferenceNode& node) { return node.beyond(observer); }).sector;
    }

    std::optional<jobs::Scheduler> scheduler{2};
    test::TemporaryFolder folder;
    std::string path = test::Town{12}.cook_into(folder);
    std::vector<ReferenceNode> nodes;
    test::CapturedLog log;
};

}  // namespace sprawl::world
