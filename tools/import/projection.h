#pragma once

#include <sprawl/city/description.h>
#include <sprawl/prefab/world_source.h>

namespace sprawl::import {

/// Between degrees on WGS 84 and a world's metres: transverse Mercator, at scale 1 on the origin's meridian.
/// Within the world's limit, lengths are true to four parts in a million.
/// Threads: safe from any job.
class LocalProjection {
public:
    explicit LocalProjection(prefab::GeoOrigin origin);

    /// A latitude beyond ±90° gives NaN.
    [[nodiscard]] city::Point to_world(double latitude, double longitude) const;
    /// The longitude is from -180 to 180.
    [[nodiscard]] prefab::GeoOrigin to_degrees(city::Point point) const;

private:
    double meridian_;
    double origin_northing_ = 0;
};

}  // namespace sprawl::import
