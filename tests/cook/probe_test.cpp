#include "fixtures.h"

#include <sprawl/prefab/skyline.h>

#include <embree4/rtcore.h>

namespace sprawl::cook::test {
namespace {

using Heights = std::vector<double>;

/// Triangles in the world, as Embree sees them.
class Reference {
public:
    explicit Reference(const std::vector<float3>& corners) {
        RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
        const std::size_t count = corners.size();
        void* vertices =
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(float3), count);
        void* indices =
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(uint3), count / 3);
        std::ranges::copy(corners, static_cast<float3*>(vertices));
        std::iota(static_cast<uint*>(indices), static_cast<uint*>(indices) + count, 0u);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_, geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(scene_);
    }
    ~Reference() {
        rtcReleaseScene(scene_);
        rtcReleaseDevice(device_);
    }

    Heights heights_at(float x, float z) const {
        constexpr float kTop = 100, kPastTheHit = 1e-4f;
        Heights heights;
        for (float start = 0;;) {
            RTCRayHit query{
                .ray =
                    {.org_x = x, .org_y = kTop, .org_z = z, .tnear = start, .dir_y = -1, .tfar = 2 * kTop, .mask = ~0u},
                .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
            rtcIntersect1(scene_, &query);
            if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return heights;
            heights.push_back(kTop - query.ray.tfar);
            start = query.ray.tfar + kPastTheHit;
        }
    }

private:
    RTCDevice device_ = rtcNewDevice("threads=1");
    RTCScene scene_ = rtcNewScene(device_);
};

TEST_F(Cooking, ProbeAgreesWithEmbree) {
    const prefab::Mesh mesh = ball(14, 3);
    const prefab::Surface& surface = mesh.levels[0].surface;
    const prefab::MeshRef shared = source.share(mesh);
    std::vector<float3> corners;
    for (int count = 0; count < 30; ++count) {
        const float3 at{between(-9, 9), between(-30, 30), between(-9, 9)};
        prefab::MeshNode node{
            .position = {at.x, at.y, at.z},
            .rotation = normalize(Quat{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)}),
            .scale = {between(0.3f, 2), between(0.3f, 2), count % 3 ? 1.0f : -1.0f}};
        for (const uint index : surface.indices)
            corners.push_back(at + rotate(node.rotation, surface.vertices[index].position * node.scale));
        if (count % 2) {
            source.add(mesh, node);
        } else {
            node.mesh = shared;
            source.prefabs[0].nodes.push_back(node);
        }
    }
    cook_and_open();

    const Reference reference{corners};
    std::size_t hits = 0;
    for (int line = 0; line < 200; ++line) {
        const float x = between(-12, 12), z = between(-12, 12);
        const Heights found = heights_at(x, z), expected = reference.heights_at(x, z);
        ASSERT_EQ(found.size(), expected.size()) << x << ", " << z;
        for (std::size_t hit = 0; hit < found.size(); ++hit, ++hits) EXPECT_NEAR(found[hit], expected[hit], 2e-3);
    }
    EXPECT_GT(hits, 400u);

    Aabb exact;
    for (const float3 corner : corners) exact.grow(corner);
    EXPECT_LT(length(manifest.summary.bounds.size() - exact.size()), 1e-4f);
}

TEST_F(Cooking, ProbeHitsSharedEdgesAndCornersOnce) {
    for (const double x : {15996, 16004}) source.add(flat_sheet(8, 8), {.position = {x, 2, -16000}});
    cook_and_open();
    for (double x = 15992.5; x < 16008; x += 0.5) {
        for (double z = -16003.5; z < -15996; z += 0.5) ASSERT_EQ(heights_at(x, z), Heights{2}) << x << ", " << z;
    }
}

TEST_F(Cooking, ProbeListsUndersidesWithKindsAndSources) {
    source.add(flat_sheet(1, 100), {.kind = format::SurfaceKind::ground, .source = "ground"});
    source.add(box({0, 5, 0}, {10, 30, 10}), {.kind = format::SurfaceKind::building, .source = "way/123"});
    source.prefabs[0].lights.push_back({.position = {5, 50, 5}, .light = {.range = 10}});
    cook_and_open();

    const std::vector<Hit> hits = probe(*world, manifest, 5, 5).value();
    ASSERT_EQ(heights_at(5, 5), (Heights{30, 5, 0}));
    EXPECT_TRUE(hits[1].kind == format::SurfaceKind::building && hits[1].source == "way/123");
    EXPECT_TRUE(hits[2].kind == format::SurfaceKind::ground && hits[2].source == "ground");
    EXPECT_EQ(heights_at(0, 5), (Heights{30, 5, 0}));  // In the plane of a wall.
    EXPECT_EQ(heights_at(10, 5), Heights{0});
    EXPECT_EQ(heights_at(1e300, 5), Heights{});
}

TEST_F(Cooking, ABackdropIsStoredButIsInNoFigureAndNoProbe) {
    source.add(box({0, 5, 0}, {10, 30, 10}), {.source = "way/123"});
    source.add(box({-900, -2, -900}, {900, -1, 900}), {.source = prefab::kBackdropSource});
    cook_and_open();

    EXPECT_EQ(heights_at(5, 5), (Heights{30, 5}));
    EXPECT_EQ(heights_at(500, 5), Heights{});
    EXPECT_EQ(manifest.summary.nodes, 1u);
    EXPECT_EQ(manifest.summary.triangles, 12u);
    EXPECT_EQ(manifest.summary.bounds.size(), float3(10, 25, 10));
    EXPECT_TRUE(std::ranges::any_of(manifest.sectors,
                                    [](const format::SectorInfo& info) { return info.bounds.size().x > 1799; }));
}

}  // namespace
}  // namespace sprawl::cook::test
