#include <sprawl/import/projection.h>

#include <GeographicLib/TransverseMercator.hpp>

namespace sprawl::import {
namespace {

const GeographicLib::TransverseMercator& mercator() {
    static const GeographicLib::TransverseMercator projection{GeographicLib::Constants::WGS84_a(),
                                                              GeographicLib::Constants::WGS84_f(), 1.0};
    return projection;
}

}  // namespace

LocalProjection::LocalProjection(prefab::GeoOrigin origin) : meridian_{origin.longitude} {
    double easting = 0;
    mercator().Forward(meridian_, origin.latitude, origin.longitude, easting, origin_northing_);
}

city::Point LocalProjection::to_world(double latitude, double longitude) const {
    double easting = 0;
    double northing = 0;
    mercator().Forward(meridian_, latitude, longitude, easting, northing);
    return {easting, origin_northing_ - northing};
}

prefab::GeoOrigin LocalProjection::to_degrees(city::Point point) const {
    prefab::GeoOrigin place;
    mercator().Reverse(meridian_, point.x, origin_northing_ - point.z, place.latitude, place.longitude);
    return place;
}

}  // namespace sprawl::import
