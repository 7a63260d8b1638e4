#include <sprawl/city/detail/props/delivery_props.h>
#include <sprawl/city/detail/props/sketch.h>

namespace sprawl::city {
namespace {

using Numbers = std::vector<double>;
using Part = prefab::EntityTemplate::Part;

constexpr Xyz kParcel{0.56, 0.4, 0.44};
constexpr Rgb kAmber{1, 0.42f, 0.03f};

Shape parcel() {
    constexpr double kTape = 0.09, kProud = 0.006;
    return Sketch(coats::kCardboard)
        .box({}, kParcel)
        .in(coats::kOrange)
        .box({}, {kParcel.x + kProud, kParcel.y + kProud, kTape})
        .in(coats::kLinen)
        .box({0.1, 0.14, 0}, {0.2, 0.14, kParcel.z + kProud})
        .levels()[0]
        .shape;
}

/// A profile, turned and glowing by day and night.
Shape glowing(std::initializer_list<ProfilePoint> profile, int sides, float strength) {
    Shape shape;
    shape.add_turned({}, profile, sides, {material::signal_glow, kAmber * strength});
    return shape;
}

}  // namespace

std::vector<prefab::EntityTemplate> make_delivery_templates(PropShelf& shelf) {
    const auto mesh = [&](Shape shape) { return std::to_underlying(shelf.append(std::move(shape))); };
    const Part ring{mesh(glowing({{0.9, 0.02}, {0.87, 0.06}, {0.8, 0.06}, {0.77, 0.02}}, 32, 0.3f)),
                    {{"is_detail", true}}};
    const Part arrow{mesh(glowing({{0, 1.5}, {0.2, 1.9}, {0, 2.02}}, 4, 0.3f)), {{"spin", Numbers{2}}}};
    const Part lamp{{},
                    {{"position", Numbers{0, 1.3, 0}},
                     {"light", Numbers{30 * kAmber.red, 30 * kAmber.green, 30 * kAmber.blue}},
                     {"range", Numbers{5}},
                     {"is_detail", true}}};
    // It widens as it rises, so that it is a thread from beneath and still shows over the roofs from afar.
    const Part beam{mesh(glowing({{0, 2.3}, {0.12, 8}, {0.5, 40}, {2.5, 400}, {0, 410}}, 8, 0.4f))};

    const prefab::Properties body{{"size", Numbers{kParcel.x, kParcel.y, kParcel.z}},
                                  {"centre", Numbers{0, kParcel.y / 2, 0}},
                                  {"mass", Numbers{6}}};
    return {{"city.parcel", {{"Body", body}}, {{"plain", {{mesh(parcel())}}}}},
            {"city.marker", {}, {{"beacon", {ring, arrow, lamp, beam}}, {"spot", {ring, arrow, lamp}}}},
            {"city.place"}};
}

}  // namespace sprawl::city
