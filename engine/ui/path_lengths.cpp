// Measuring along curves, and cutting them.
#include <sprawl/ui/path.h>

namespace sprawl::ui {
namespace {

constexpr int kChords = 32;

/// The length up to the end of each chord.
std::array<float, kChords> chord_sums(const Curve& curve) {
    std::array<float, kChords> sums{};
    float2 last = curve.start;
    float sum = 0;
    for (int chord = 0; chord < kChords; ++chord) {
        const float2 point = curve.at(float(chord + 1) / kChords);
        sums[chord] = sum += distance(point, std::exchange(last, point));
    }
    return sums;
}

/// De Casteljau's construction with a parameter for each round.
float2 blossom(const Curve& curve, float first, float second, float third) {
    const float2 a = lerp(curve.start, curve.first_handle, first);
    const float2 b = lerp(curve.first_handle, curve.second_handle, first);
    const float2 c = lerp(curve.second_handle, curve.end, first);
    return lerp(lerp(a, b, second), lerp(b, c, second), third);
}

Curve part_of(const Curve& curve, float from, float to) {
    if (!curve.is_straight()) return curve.between(curve.parameter_at(from), curve.parameter_at(to));
    const float2 start = lerp(curve.start, curve.end, from), end = lerp(curve.start, curve.end, to);
    return {start, start, end, end};
}

/// `from` and `to` are lengths. With `goes_on`, the first curve joins the last one of `part`.
void add_stretch(Path& part, const Path& path, float from, float to, bool goes_on) {
    float passed = 0;
    for (const Path::Contour& contour : path.contours()) {
        const float contour_start = passed;
        for (uint index = 0; index < contour.curves; ++index) {
            const Curve whole = path.curve(contour, index);
            const float length = whole.length(), start = std::exchange(passed, passed + length);
            if (min(passed, to) <= max(start, from)) continue;
            const Curve curve = part_of(whole, saturate((from - start) / length), saturate((to - start) / length));
            if (!std::exchange(goes_on, true)) part.move_to(curve.start);
            part.curve_to(curve.first_handle, curve.second_handle, curve.end);
        }
        const bool is_whole = from <= contour_start && passed <= to;
        if (std::exchange(goes_on, false) && is_whole && contour.is_closed) part.close();
    }
}

}  // namespace

float2 Curve::at(float share) const { return blossom(*this, share, share, share); }

Curve Curve::between(float from, float to) const {
    return {at(from), blossom(*this, from, from, to), blossom(*this, from, to, to), at(to)};
}

float Curve::length() const { return is_straight() ? distance(start, end) : chord_sums(*this).back(); }

float Curve::parameter_at(float share_of_length) const {
    if (!(share_of_length > 0 && share_of_length < 1)) return share_of_length > 0 ? 1 : 0;
    const std::array sums = chord_sums(*this);
    const float wanted = share_of_length * sums.back();
    const auto chord = std::lower_bound(sums.begin(), sums.end() - 1, wanted) - sums.begin();
    const float before = chord > 0 ? sums[chord - 1] : 0, length = sums[chord] - before;
    return (float(chord) + (length > 0 ? (wanted - before) / length : 0)) / kChords;
}

Path trimmed(const Path& path, float from, float to) {
    if (to - from >= 1) return path;
    const float length = path.length();
    Path part;
    add_stretch(part, path, from * length, to * length, false);
    const bool is_ring = path.contours().size() == 1 && path.contours()[0].is_closed;
    if (to > 1) add_stretch(part, path, 0, (to - 1) * length, is_ring && !part.contours().empty());
    return part;
}

}  // namespace sprawl::ui
