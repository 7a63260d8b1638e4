#include "poses_file.h"

#include "text_file.h"
#include "view_options.h"

#include <sprawl/import/text.h>

#include <nlohmann/json.hpp>

#include <set>

namespace sprawl::cli {
namespace {

// Not the ordered kind, which copies members by recursion as an object grows.
using PosesJson = nlohmann::json;

constexpr std::size_t kLongestName = 200;

std::string text_of(const PosesJson& value) {
    if (value.is_structured()) return value.type_name();
    return value.is_string() ? value.get<std::string>() : value.dump();
}

Result<std::vector<double>> point_of(const PosesJson& pose, const char* key) {
    const auto point = pose.find(key);
    if (point == pose.end() || !point->is_array() || point->size() != 3 ||
        !std::ranges::all_of(*point, &PosesJson::is_number)) {
        return fail(ErrorCode::bad_input, "\"", key, "\" must be a list of three numbers");
    }
    return point->get<std::vector<double>>();
}

Result<Pose> pose_of(const PosesJson& entry) {
    if (!entry.is_object()) return fail(ErrorCode::bad_input, R"(expected {"name":, "eye":, "look":})");
    for (const auto& [key, value] : entry.items()) {
        if (key != "name" && key != "eye" && key != "look" && key != "time" && key != "weather")
            return fail(ErrorCode::bad_input, "unknown key \"", key, "\"");
    }
    const auto named = entry.find("name");
    if (named == entry.end() || !(named->is_string() || named->is_number_integer())) {
        return fail(ErrorCode::bad_input, "\"name\" must be a string");
    }
    const std::string name = text_of(*named);
    const auto is_forbidden = [](unsigned char letter) { return letter == '/' || letter < ' '; };
    if (name.empty() || name.size() > kLongestName || std::ranges::any_of(name, is_forbidden)) {
        return fail(ErrorCode::bad_input, "the name must be 1 to ", kLongestName,
                    " bytes, with no '/' or control character");
    }
    const std::vector<double> eye = SPRAWL_TRY(point_of(entry, "eye"));
    const std::vector<double> look = SPRAWL_TRY(point_of(entry, "look"));
    Pose pose = SPRAWL_TRY(make_pose(eye, look));
    pose.name = name;
    if (entry.contains("time")) pose.hour = SPRAWL_TRY(cook::in(parse_time(text_of(entry["time"])), "\"time\""));
    if (entry.contains("weather")) {
        pose.weather =
            scene::Weather(SPRAWL_TRY(cook::in(parse_choice(text_of(entry["weather"]), kWeatherNames), "\"weather\"")));
    }
    return pose;
}

Result<std::vector<Pose>> parse_poses(const std::string& text) {
    PosesJson list;
    try {
        list = PosesJson::parse(text);
    } catch (const PosesJson::exception& error) {
        const std::string_view message = error.what();  // Starts with the library's own code in brackets.
        return fail(ErrorCode::bad_input, message.substr(message.find("] ") + 2));
    }
    if (list.contains("poses")) {
        if (list.contains("version")) {
            const PosesJson& version = list["version"];
            SPRAWL_TRY(check_version(version.is_number_integer() ? version.get<std::int64_t>() : 0));
        }
        list = PosesJson(std::move(list["poses"]));
    }
    if (!list.is_array() || list.empty()) return fail(ErrorCode::bad_input, "expected a list of one or more poses");
    std::vector<Pose> poses;
    std::set<std::string> names;
    for (const PosesJson& entry : list) {
        const std::size_t number = poses.size() + 1;
        poses.push_back(SPRAWL_TRY(cook::in(pose_of(entry), "pose ", number)));
        if (!names.insert(poses.back().name).second) {
            return fail(ErrorCode::bad_input, "pose ", number, ": an earlier one is also named '", poses.back().name,
                        "'");
        }
    }
    return poses;
}

}  // namespace

Result<Pose> make_pose(std::span<const double> eye, std::span<const double> look) {
    const std::optional<WorldPosition> position = to_world_position({eye[0], eye[1], eye[2]});
    if (!position) return fail(ErrorCode::bad_input, "the eye is beyond the world's ±", kWorldLimitMetres, " m");
    const double x = look[0] - eye[0], y = look[1] - eye[1], z = look[2] - eye[2];
    const double longest = std::max({std::abs(x), std::abs(y), std::abs(z)});
    if (longest == 0) return fail(ErrorCode::bad_input, "the eye is at the very point that it looks at");
    return Pose{.eye = *position, .direction = {float(x / longest), float(y / longest), float(z / longest)}};
}

Result<std::vector<Pose>> read_poses_file(const std::string& path) {
    return cook::in(parse_poses(import::as_utf8(SPRAWL_TRY(read_text_file(path, 128_MB)))), path);
}

}  // namespace sprawl::cli
