#include <sprawl/city/detail/props/cars/car_form.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

constexpr float kCabinFillet = 0.1f;

float squared(float value) { return value * value; }
float bump(float from_middle, float width) { return std::exp(-squared(from_middle / width)); }

/// Shares of a length, close together where its ends are rounded.
std::vector<float> cuts(float length, float low_fillet, float high_fillet, float spacing, CarDetail detail) {
    const int steps = std::array{0, 1, 2, 4}[std::size_t(detail)];
    spacing *= std::array{12.0f, 6.0f, 2.4f, 1.0f}[std::size_t(detail)];
    const float from = steps > 0 ? low_fillet / length : 0, to = steps > 0 ? 1 - high_fillet / length : 1;
    std::vector<float> shares;
    for (int step = 0; step < steps && from > 0; ++step) shares.push_back(from * float(step) / float(steps));
    const int pieces = std::max(int(std::round((to - from) * length / spacing)), 1);
    for (int piece = 0; piece <= pieces; ++piece) shares.push_back(std::lerp(from, to, float(piece) / float(pieces)));
    for (int step = 1; step <= steps; ++step) shares.push_back(std::lerp(to, 1.0f, float(step) / float(steps)));
    return shares;
}

/// Moves a point along one axis until a field is about 0.
void slide(float3& point, int axis, const Field& field) {
    float3 step(0.0f);
    step[axis] = 0.01f;
    point[axis] -= field(point) * 0.02f / (field(point + step) - field(point - step));
}

}  // namespace

float CarForm::arch(float3 point, std::size_t axle) const {
    // Below the axle, its sides are upright.
    return std::hypot(std::max(point.y - size.wheel_radius, 0.0f), point.z - size.axles[axle]) - arch_radius();
}

float CarForm::flank(float3 point) const {
    const float rise = (point.y - size.sill) / (size.belt - size.sill);
    const float shoulder = smooth_max(point.y - (waist(point.z) - 0.17f), 0, 0.04f);
    const float hollow = 0.022f * bump(rise - 0.3f, 0.17f) * bump(point.z, 1.1f);
    const float inset = 0.018f + 0.1f * squared(rise - 0.6f) + 0.2f * shoulder + hollow;
    const float flare = smoothstep(0.17f, 0.01f, std::min(arch(point, 0), arch(point, 1)));
    const float overhang = std::max(std::abs(point.z) - 0.6f * size.half_length, 0.0f);
    return std::abs(point.x) - size.half_width + inset * (1 - 0.9f * flare) + 0.1f * squared(overhang);
}

float CarForm::deck(float3 point) const {
    const float cowl = size.cabin[3], across = point.x / size.half_width;
    const float bonnet = std::max(point.z - cowl + 0.2f, 0.0f) / (size.half_length - cowl + 0.2f);
    const float rake = (size.tail - size.belt) * std::max(cowl - point.z, 0.0f) / (cowl + size.half_length);
    const float ridge = 0.014f * smoothstep(0.0f, 0.3f, bonnet) * bump(std::abs(across) - 0.62f + 0.2f * bonnet, 0.14f);
    return point.y - (size.belt + rake - (size.belt - size.nose) * squared(bonnet) - 0.04f * squared(across) + ridge);
}

float CarForm::nose(float3 point) const {
    const float bumper = size.sill + 0.27f;
    return point.z - size.half_length + 1.5f * size.fillet * squared(point.x / size.half_width) +
           0.3f * squared(point.y - bumper) + 0.03f * smoothstep(0.02f, 0.12f, point.y - bumper);
}

float CarForm::tail(float3 point) const {
    const float bumper = size.sill + 0.38f;
    return -point.z - size.half_length + 0.9f * size.fillet * squared(point.x / size.half_width) +
           0.6f * squared(std::min(point.y - bumper + 0.08f, 0.0f)) + 0.05f * smoothstep(0.0f, 0.1f, point.y - bumper);
}

float CarForm::hull(float3 point) const {
    const float plan = smooth_max(flank(point), std::max(nose(point), tail(point)), 2.2f * size.fillet);
    return smooth_max(plan, deck(point), size.fillet);
}

float CarForm::cabin_side(float3 point) const {
    const float rise = point.y - size.belt, overhang = std::max(std::abs(point.z) - 0.45f * size.half_length, 0.0f);
    const float lean = size.tumblehome * rise * (0.7f + 0.3f * rise / (size.roof - size.belt));
    return std::abs(point.x) - size.half_width + 0.055f + 0.3f * size.fillet + lean + 0.045f * squared(overhang);
}

float CarForm::roof(float3 point) const {
    const float length = std::max(size.cabin[2] - size.cabin[1], 0.56f * (size.cabin[3] - size.cabin[0]));
    const float along = (point.z - std::lerp(size.cabin[1], size.cabin[2], 0.55f)) / length;
    return point.y - size.roof + 0.16f * squared(along) + 0.09f * squared(point.x);
}

float CarForm::screen(float3 point, float foot, float top, float way) const {
    const float height = size.roof - size.belt, rise = (point.y - size.belt) / height;
    const float run = std::abs(foot - top), bow = 0.04f + 0.24f * run;
    const float beyond = way * (point.z - std::lerp(foot, top, rise * (0.86f + 0.14f * rise))) + bow * squared(point.x);
    return beyond * height / std::hypot(height, run);
}

float CarForm::windscreen(float3 point) const { return screen(point, size.cabin[3], size.cabin[2], 1); }

float CarForm::rear_window(float3 point) const { return screen(point, size.cabin[0], size.cabin[1], -1); }

float CarForm::cabin(float3 point) const {
    const float profile = smooth_max(std::max(windscreen(point), rear_window(point)), roof(point), kCabinFillet);
    return smooth_max(profile, cabin_side(point), kCabinFillet);
}

Skin CarForm::wrap_hull(CarDetail detail) const {
    const auto box = [this](float3 share) {
        float3 point(share.x * size.half_width, size.belt, (2 * share.z - 1) * size.half_length);
        for (int round = 0; round < 2; ++round) {
            const float overhang = std::max({point.z - size.axles[1], size.axles[0] - point.z, 0.4f}) - 0.4f;
            point.y = std::lerp(size.sill + 0.13f * overhang, point.y - deck(point), share.y);
            point.z = std::lerp(point.z + tail(point), point.z - nose(point), share.z);
            point.x = share.x * (point.x - flank(point));
        }
        return point;
    };
    const float corner = 2.2f * size.fillet;
    return Skin::wrap(
        [this](float3 point) { return hull(point); }, box,
        {cuts(size.half_width, 0, corner, 0.12f, detail), cuts(size.belt - size.sill, 0, size.fillet, 0.07f, detail),
         cuts(2 * size.half_length, corner, corner, 0.11f, detail)});
}

Skin CarForm::wrap_cabin(CarDetail detail) const {
    const auto box = [this](float3 share) {
        float3 point(0, size.roof, std::lerp(size.cabin[1], size.cabin[2], share.z));
        for (int round = 0; round < 3; ++round) {
            point.y = std::lerp(waist(point.z) - 0.06f, point.y - roof(point), share.y);
            point.x = share.x * (point.x - cabin_side(point));
            float3 rear = point, front = point;
            slide(rear, 2, [this](float3 place) { return rear_window(place); });
            slide(front, 2, [this](float3 place) { return windscreen(place); });
            point.z = std::lerp(rear.z, front.z, share.z);
        }
        return point;
    };
    return Skin::wrap([this](float3 point) { return cabin(point); }, box,
                      {cuts(0.8f * size.half_width, 0, kCabinFillet, 0.16f, detail),
                       cuts(size.roof - size.belt, 0, kCabinFillet, 0.13f, detail),
                       cuts(size.cabin[2] - size.cabin[1], 2 * kCabinFillet, 2 * kCabinFillet, 0.2f, detail)});
}

}  // namespace sprawl::city
