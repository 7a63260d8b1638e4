#include <sprawl/format/geometry.h>
#include <sprawl/scene/scene.h>

#include <gtest/gtest.h>

#include <cstring>
#include <map>
#include <random>
#include <set>

namespace sprawl::scene {
namespace {

TEST(Scene, SnapshotsKeepAMirrorInStepAndNameEachSlotOnce) {
    constexpr std::uint32_t kLimit = 130;
    Scene scene{{.instances = kLimit}};
    Snapshot snapshot;
    std::map<std::uint32_t, std::uint32_t> model;
    std::map<std::uint32_t, std::uint32_t> mirror;
    std::mt19937 random{7};
    for (std::uint32_t call = 0; call < 20000; ++call) {
        const bool is_filling = call / 1000 % 2 == 0;
        if (model.empty() || random() % 100 < (is_filling ? 70u : 30u)) {
            std::uint32_t lowest_free = 0;
            while (model.contains(lowest_free)) ++lowest_free;
            const std::optional<InstanceId> id = scene.add_instance({.stable_id = call});
            ASSERT_EQ(id, lowest_free < kLimit ? std::optional{InstanceId{lowest_free}} : std::nullopt);
            if (id) model[lowest_free] = call;
        } else {
            const auto victim = std::next(model.begin(), long(random() % model.size()));
            scene.remove_instance(InstanceId{victim->first});
            model.erase(victim);
        }
        if (random() % 20 != 0) continue;

        scene.capture(snapshot);
        std::set<std::uint32_t> named;
        for (const auto& [slot, proxy] : snapshot.changes.instances) {
            ASSERT_TRUE(named.insert(slot).second);
            if (proxy) {
                mirror[slot] = proxy->stable_id;
            } else {
                mirror.erase(slot);
            }
        }
        ASSERT_EQ(mirror, model);
        ASSERT_EQ(snapshot.instance_slots, model.empty() ? 0 : model.rbegin()->first + 1);
    }
}

TEST(Scene, OnlyWhatWasThereAtThePreviousCaptureCountsAsMoved) {
    Scene scene{{.instances = 4}};
    Snapshot snapshot;
    const auto has_moved = [&] {
        scene.capture(snapshot);
        EXPECT_EQ(snapshot.changes.instances.size(), 1u);
        return snapshot.changes.instances[0].proxy->has_moved;
    };
    const InstanceId id = scene.add_instance({}).value();
    scene.move_instance(id, {});
    EXPECT_FALSE(has_moved());
    scene.move_instance(id, {});
    scene.move_instance(id, {});
    EXPECT_TRUE(has_moved());
    scene.remove_instance(id);
    scene.move_instance(scene.add_instance({.has_moved = true}).value(), {});
    EXPECT_FALSE(has_moved());
}

TEST(Scene, ASkinThatDoesNotFitItsMeshIsRefusedWithTheReason) {
    const format::MeshHeader header{.vertex_count = 3};
    const auto mesh = memory::SharedBytes::allocate(memory::pools::rendering, format::mesh_bytes(header));
    std::memcpy(mesh.data(), &header, sizeof header);
    Scene scene{{.geometries = 1}};
    const auto refusal = [&](const memory::SharedBytes& bytes, std::vector<VertexWeights> weights, uint joints) {
        const Result<GeometryId> skin = scene.add_skin(bytes, weights, joints);
        return skin ? std::string{} : std::string{std::string_view{skin.error().message}};
    };
    const VertexWeights sound = pack_weights({0u, 1u, 0u, 0u}, {0.5f, 0.5f, 0.0f, 0.0f});
    EXPECT_EQ(refusal({}, {}, 2), "a skin takes exactly one mesh");
    EXPECT_EQ(refusal(mesh, {sound, sound, sound}, 257), "a skin has from 1 to 256 joints, not 257");
    EXPECT_EQ(refusal(mesh, {sound}, 2), "a skin has weights for 1 vertices, but its mesh has 3");
    EXPECT_EQ(refusal(mesh, {sound, {}, sound}, 2), "vertex 1 of a skin has no weight");
    EXPECT_EQ(refusal(mesh, {sound, sound, sound}, 1), "vertex 0 of a skin names joint 1 of 1");
    EXPECT_EQ(refusal(mesh, {sound, sound, sound}, 2), "");
    EXPECT_EQ(refusal(mesh, {sound, sound, sound}, 2), "the scene has no room for another geometry");
}

TEST(Scene, AGeometryIdIsNotReusedWithinOneSnapshot) {
    Scene scene{{.geometries = 1}};
    const auto bytes = memory::SharedBytes::allocate(memory::pools::rendering, 16);
    scene.remove_geometry(scene.add_geometry(bytes).value());
    EXPECT_FALSE(scene.add_geometry(bytes));
    Snapshot snapshot;
    scene.capture(snapshot);
    EXPECT_EQ(snapshot.changes.added_geometry.size(), 1u);
    EXPECT_EQ(snapshot.changes.removed_geometry.size(), 1u);
    EXPECT_TRUE(scene.add_geometry(bytes));
}

TEST(Camera, LooksAlongAnyDirectionAndStaysLevel) {
    for (const float3 direction : {float3(1, 0, 0), float3(-3, 2, 5), float3(0, 0, 1), float3(0, -1, 0)}) {
        const Quat orientation = looking_along(direction);
        EXPECT_LT(distance(rotate(orientation, float3(0, 0, -1)), normalize(direction)), 1e-6f);
        EXPECT_NEAR(rotate(orientation, float3(1, 0, 0)).y, 0, 1e-6f);
    }
    EXPECT_LT(distance(rotate(looking_along({0, -1, 0}), float3(0, 1, 0)), float3(0, 0, -1)), 1e-6f);
}

TEST(Camera, ProjectsTheTopRightOfItsViewToVulkansCorner) {
    const Camera camera{.orientation = looking_along({1, 0, 0}), .vertical_fov = radians(90.0f), .near_plane = 0.5f};
    const float4 clip = projection(camera, 2) * view_rotation(camera) * float4(10, 10, 20, 1);
    EXPECT_LT(distance(float3(clip.xyz) / clip.w, float3(1, -1, 0.05f)), 1e-5f);
}

}  // namespace
}  // namespace sprawl::scene
