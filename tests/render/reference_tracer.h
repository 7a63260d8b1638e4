#pragma once

#include "stage.h"

#include <embree4/rtcore.h>

#include <limits>

namespace sprawl::test {

/// Embree over two-sided triangles.
class ReferenceTracer {
public:
    explicit ReferenceTracer(const Triangles& triangles) {
        RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
        auto* corners = static_cast<float3*>(rtcSetNewGeometryBuffer(
            geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(float3), 3 * triangles.size()));
        auto* indices = static_cast<uint*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                                   sizeof(uint3), triangles.size()));
        for (uint index = 0; index < 3 * triangles.size(); ++index) {
            corners[index] = triangles[index / 3].corners[index % 3];
            indices[index] = index;
        }
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_, geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(scene_);
    }
    ReferenceTracer(const ReferenceTracer&) = delete;
    ~ReferenceTracer() {
        rtcReleaseScene(scene_);
        rtcReleaseDevice(device_);
    }

    /// In lengths of `ray`; infinity for a miss.
    [[nodiscard]] float trace(float3 from, float3 ray, float start) const {
        RTCRayHit query{
            {from.x, from.y, from.z, start, ray.x, ray.y, ray.z, 0, std::numeric_limits<float>::infinity(), ~0u, 0, 0},
            {}};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene_, &query);
        return query.ray.tfar;
    }

private:
    RTCDevice device_ = rtcNewDevice("threads=1");
    RTCScene scene_ = rtcNewScene(device_);
};

}  // namespace sprawl::test
