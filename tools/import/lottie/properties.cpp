#include <sprawl/import/lottie/properties.h>

namespace sprawl::import::lottie {
namespace {

/// A number may stand for a list of numbers, and a list of one for a number.
float lane_of(const Json& value, std::size_t lane) {
    return number_of(value.is_array() ? value.at(std::min(lane, value.size() - 1)) : value);
}

ui::Easing easing_of(const Json& key, std::size_t lane) {
    const auto handle = [&](const Json& point) { return float2(lane_of(point["x"], lane), lane_of(point["y"], lane)); };
    if (is_set(key["h"])) return {.holds = true};
    return key["o"] && key["i"] ? ui::Easing{handle(key["o"]), handle(key["i"])} : ui::Easing{};
}

/// The value, or the list of keys.
Json contents_of(Reading& reading, const Json& property) {
    if (property["x"].is_text()) reading.leave_out("an expression");
    const Json slot = property["sid"] ? reading.slots[property["sid"].text()]["p"] : Json{};
    return (slot ? slot : property)["k"];
}

bool has_keys(const Json& contents) { return contents.is_array() && contents.at(0).is_object() && contents.at(0)["t"]; }

/// `read(value, key)` gives a T.
template <class T, class Read>
ui::Track<T> read_track(const Json& contents, std::size_t lane, Read read) {
    if (!has_keys(contents)) return ui::Track<T>{read(contents, Json{})};
    std::vector<typename ui::Track<T>::Key> keys;
    Json end;  // Older files give each key its end, and the last key no value.
    for (const Json& key : contents.items()) {
        const float frame = number_of(key["t"]);
        if (!keys.empty() && frame < keys.back().frame) key["t"].refuse("is earlier than the key before it");
        if (end) keys.push_back({frame, read(end, Json{})});
        if (key["s"]) keys.push_back({frame, read(key["s"], key), easing_of(key, lane)});
        end = key["s"] && !is_set(key["h"]) ? key["e"] : Json{};
    }
    if (keys.empty()) contents.refuse("has no key with a value");
    return ui::Track<T>{std::span<const typename ui::Track<T>::Key>{keys}};
}

ui::Track<float> read_lane(const Json& contents, std::size_t lane, float fallback, float unit) {
    if (!contents) return ui::Track<float>{fallback};
    return read_track<float>(contents, lane,
                             [&](const Json& value, const Json&) { return lane_of(value, lane) * unit; });
}

ui::Path path_of(const Json& value) {
    const Json shape = value.is_array() ? value.at(0) : value;
    const Json corners = shape["v"], ins = shape["i"], outs = shape["o"];
    const std::size_t count = corners.size();
    ui::Path path;
    if (count == 0) return path;
    const bool is_closed = is_set(shape["c"]);
    path.move_to(point_of(corners.at(0)));
    for (std::size_t index = 0; index + (is_closed ? 0 : 1) < count; ++index) {
        const std::size_t next = (index + 1) % count;
        const float2 end = point_of(corners.at(next));
        path.curve_to(path.points().back() + point_of(outs.at(index)), end + point_of(ins.at(next)), end);
    }
    if (is_closed) path.close();
    return path;
}

}  // namespace

float2 point_of(const Json& pair) { return {lane_of(pair, 0), lane_of(pair, 1)}; }

float4 colour_of(const Json& channels) {
    const float3 colour{lane_of(channels, 0), lane_of(channels, 1), lane_of(channels, 2)};
    // The oldest exporters count to 255.
    return {max_lane(colour) > 1.5f ? colour / 255.0f : colour, 1};
}

Numbers mix(const Numbers& from, const Numbers& to, float share) {
    Numbers mixed = from;
    for (auto&& [value, other] : std::views::zip(mixed.values, to.values)) value = lerp(value, other, share);
    return mixed;
}

Waypoint mix(const Waypoint& from, const Waypoint& to, float share) {
    const ui::Curve curve{from.point, from.point + from.leaving, to.point + from.arriving, to.point};
    return {curve.is_straight() ? lerp(from.point, to.point, share) : curve.at(curve.parameter_at(share))};
}

ui::Track<float> read_number(Reading& reading, const Json& property, float fallback, float unit) {
    return read_lane(contents_of(reading, property), 0, fallback, unit);
}

Pair read_pair(Reading& reading, const Json& property, float fallback, float unit) {
    if (is_set(property["s"]))
        return {read_number(reading, property["x"], fallback, unit),
                read_number(reading, property["y"], fallback, unit)};
    const Json contents = contents_of(reading, property);
    const auto is_bent = [](const Json& key) {
        return point_of(key["to"]) != float2{} || point_of(key["ti"]) != float2{};
    };
    if (!has_keys(contents) || std::ranges::none_of(contents.items(), is_bent))
        return {read_lane(contents, 0, fallback, unit), read_lane(contents, 1, fallback, unit)};
    const auto waypoint = [&](const Json& value, const Json& key) {
        return Waypoint{point_of(value) * unit, point_of(key["to"]) * unit, point_of(key["ti"]) * unit};
    };
    return {ui::Track<float>{}, ui::Track<float>{}, read_track<Waypoint>(contents, 0, waypoint)};
}

ui::Track<float4> read_colour(Reading& reading, const Json& property) {
    return read_track<float4>(contents_of(reading, property), 0,
                              [](const Json& value, const Json&) { return colour_of(value); });
}

ui::Track<Numbers> read_numbers(Reading& reading, const Json& property) {
    static constexpr std::size_t kMost = 1536;
    return read_track<Numbers>(contents_of(reading, property), 0, [](const Json& value, const Json&) {
        if (value.size() > kMost) value.refuse("has more than the limit of ", kMost, " numbers");
        Numbers numbers;
        for (const Json& number : value.items()) numbers.values.push_back(number_of(number));
        return numbers;
    });
}

Outline read_outline(Reading& reading, const Json& property) {
    std::size_t most_points = 0;
    auto track = read_track<ui::Path>(contents_of(reading, property), 0, [&](const Json& value, const Json&) {
        ui::Path path = path_of(value);
        most_points = std::max(most_points, path.points().size());
        return path;
    });
    return {std::move(track), most_points};
}

Motion::Motion(Reading& reading, const Json& transform, bool faces_its_path)
    : anchor{read_pair(reading, transform["a"])},
      position{read_pair(reading, transform["p"])},
      scale{read_pair(reading, transform["s"], 1, kPercent)},
      rotation{read_number(reading, transform[transform["r"] ? "r" : "rz"], 0, kDegree)},
      skew{read_number(reading, transform["sk"], 0, kDegree)},
      skew_axis{read_number(reading, transform["sa"], 0, kDegree)},
      opacity{read_number(reading, transform["o"], 1, kPercent)},
      turns_with_path{faces_its_path} {}

bool Motion::is_still() const {
    return anchor.is_still() && position.is_still() && scale.is_still() && rotation.is_still() && skew.is_still() &&
           skew_axis.is_still();
}

ui::Affine Motion::at(float frame) const {
    constexpr float kMoment = 0.05f;
    const float2 heading = turns_with_path ? position.at(frame + kMoment) - position.at(frame - kMoment) : float2(1, 0);
    ui::Affine map =
        ui::translation(position.at(frame)) * ui::rotation(rotation.at(frame) + atan2(heading.y, heading.x));
    if (const float slant = skew.at(frame); slant != 0) {
        const float axis = skew_axis.at(frame);
        map = map * ui::rotation(-axis) * ui::Affine{.y = {tan(-slant), 1}} * ui::rotation(axis);
    }
    return map * ui::scaling(scale.at(frame)) * ui::translation(-anchor.at(frame));
}

}  // namespace sprawl::import::lottie
