#include <sprawl/core/assert.h>
#include <sprawl/core/hash.h>
#include <sprawl/ui/path.h>

namespace sprawl::ui {

Path& Path::move_to(float2 point) {
    contours_.push_back({.first = uint(points_.size())});
    points_.push_back(point);
    return *this;
}

Path& Path::line_to(float2 point) { return curve_to(points_.empty() ? point : points_.back(), point, point); }

Path& Path::curve_to(float2 first_handle, float2 second_handle, float2 point) {
    SPRAWL_CHECK(!contours_.empty() && !contours_.back().is_closed, "a contour starts with move_to");
    points_.insert(points_.end(), {first_handle, second_handle, point});
    ++contours_.back().curves;
    return *this;
}

Path& Path::close() {
    SPRAWL_CHECK(!contours_.empty(), "a contour starts with move_to");
    if (const float2 start = points_[contours_.back().first]; start != points_.back()) line_to(start);
    contours_.back().is_closed = true;
    return *this;
}

Path& Path::add(const Path& other, const Affine& map) {
    SPRAWL_CHECK(&other != this, "a path cannot be added to itself");
    for (Contour contour : other.contours_) {
        contour.first += uint(points_.size());
        contours_.push_back(contour);
    }
    for (const float2 point : other.points_) points_.push_back(map.apply(point));
    return *this;
}

Curve Path::curve(const Contour& contour, uint index) const {
    const float2* start = &points_[contour.first + 3 * index];
    return {start[0], start[1], start[2], start[3]};
}

float Path::length() const {
    float sum = 0;
    for (const Contour& contour : contours_) {
        for (uint index = 0; index < contour.curves; ++index) sum += curve(contour, index).length();
    }
    return sum;
}

Box Path::bounds() const {
    Box box;
    for (const float2 point : points_) box.grow(point);
    return box;
}

std::uint64_t Path::hash() const {
    std::uint64_t hash = 0;
    for (const float2 point : points_) hash = hash_mix(hash ^ std::bit_cast<std::uint64_t>(point));
    for (const Contour& contour : contours_) hash = hash_combine(hash, 2 * contour.curves + contour.is_closed);
    return hash;
}

Path Path::reversed() const {
    Path path = *this;
    for (const Contour& contour : contours_)
        std::ranges::reverse(std::span{&path.points_[contour.first], 3 * contour.curves + 1});
    return path;
}

Path mix(const Path& from, const Path& to, float share) {
    Path path = from;
    if (from.contours_ != to.contours_) return path;
    for (std::size_t index = 0; index < path.points_.size(); ++index)
        path.points_[index] = lerp(from.points_[index], to.points_[index], share);
    return path;
}

}  // namespace sprawl::ui
