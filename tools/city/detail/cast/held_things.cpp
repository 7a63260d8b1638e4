#include <sprawl/city/detail/cast/person.h>

namespace sprawl::city {
namespace {

void add_phone(Tailor& tailor, const Outfit& outfit) {
    const float3 middle = place_of(Bone::phone, outfit.build), half(0.004f, 0.07f, 0.034f);
    Shape phone;
    phone.add_box(middle - half, middle + half, {material::car_gloss, grey(0.01f)});
    const float3 screen(0.005f, 0.064f, 0.03f);
    phone.add_flat(box_faces(middle - screen, middle + screen)[0], {material::neon_trim, {0.25f, 0.33f, 0.45f}});
    tailor.add_rigid(std::move(phone), Bone::phone);
}

void add_umbrella(Tailor& tailor, const Outfit& outfit) {
    constexpr int kRibs = 8;
    constexpr float kRadius = 0.52f, kDepth = 0.2f;
    const float3 grip = place_of(Bone::umbrella, outfit.build), tip(-0.03f, 2.06f, 0.1f);
    const float3 up = normalize(tip - grip), across = normalize(cross(up, float3(0, 0, 1))), ahead = cross(across, up);
    const int rows = tailor.by_level(5, 3, 3), sides = tailor.by_level(2 * kRibs, kRibs, kRibs);
    const bool has_lit_rim = outfit.neon && tailor.level() < 2;
    tailor.add_sleeve(
        rows + has_lit_rim, sides,
        [&](int row, int column) {
            const float out =
                row == 0 ? 1 : (has_lit_rim ? 0.98f : 1) * (1 - float(row - has_lit_rim) / float(rows - 1));
            // The cloth sags between the ribs.
            const float slack = sides > kRibs && column % 2 == 1 ? 0.9f : 1, angle = angle_of(column, sides);
            return Stitch{
                tip + (ahead * cos(angle) + across * sin(angle)) * (kRadius * out * slack) - up * (kDepth * out * out),
                Bone::umbrella};
        },
        [&](int row, int) { return has_lit_rim && row == 0 ? *outfit.neon : *outfit.umbrella; });
    if (tailor.level() == 2) return;
    Shape shaft;
    shaft.add_tube(grip - up * 0.08f, tip + up * 0.06f, 0.009f, 0.006f, 4,
                   outfit.neon.value_or(Paint{material::leather, grey(0.02f)}));
    tailor.add_rigid(std::move(shaft), Bone::umbrella);
}

}  // namespace

void add_held_things(Tailor& tailor, const Outfit& outfit) {
    if (tailor.level() < 2) add_phone(tailor, outfit);
    if (outfit.umbrella) add_umbrella(tailor, outfit);
}

}  // namespace sprawl::city
