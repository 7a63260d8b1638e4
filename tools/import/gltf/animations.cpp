#include <sprawl/import/gltf/accessor.h>
#include <sprawl/import/gltf/animations.h>

namespace sprawl::import::gltf {
namespace {

using format::Channel;
using format::Interpolation;
using format::Role;

/// By how a name starts. The first that fits counts.
constexpr std::pair<std::string_view, Role> kRoleNames[] = {{"getup", Role::get_up},
                                                            {"standup", Role::get_up},
                                                            {"liestandup", Role::get_up},
                                                            {"idle", Role::idle},
                                                            {"stand", Role::idle},
                                                            {"walk", Role::move},
                                                            {"jog", Role::move},
                                                            {"run", Role::move},
                                                            {"sprint", Role::move},
                                                            {"dodgeleft", Role::dodge_left},
                                                            {"dodgeright", Role::dodge_right},
                                                            {"fall", Role::fall},
                                                            {"death", Role::fall},
                                                            {"driv", Role::drive}};

std::optional<Role> role_of(std::string_view name) {
    // Blender puts the skeleton's name and a bar in front.
    const std::string letters = letters_of(name.substr(name.rfind('|') + 1));
    const auto has = [&](std::string_view word) { return letters.contains(word); };
    for (const auto& [start, role] : kRoleNames) {
        if (!letters.starts_with(start)) continue;
        const bool is_sideways = role == Role::move && (has("back") || has("strafe") || has("left") || has("right"));
        return is_sideways || has("pose") ? std::nullopt : std::optional{role};
    }
    return std::nullopt;
}

Interpolation interpolation_of(const Json& value) {
    const std::string_view name = value.text("LINEAR");
    if (name != "LINEAR" && name != "STEP" && name != "CUBICSPLINE")
        value.refuse("'", name, "' is not LINEAR, STEP or CUBICSPLINE");
    return name == "LINEAR" ? Interpolation::linear : name == "STEP" ? Interpolation::step : Interpolation::cubic;
}

std::vector<float> read_times(Document& document, const Json& sampler) {
    const Accessor input = read_accessor(document, sampler["input"]);
    if (!input) sampler.refuse("has no input");
    input.expect(1, 1, 1);
    document.reserve(input.count * sizeof(float), sampler);
    std::vector<float> times;
    for (std::size_t key = 0; key < input.count; ++key) {
        const auto time = float(input.number(key));
        if (!((key == 0 ? time >= 0 : time > times.back()) && time <= format::kMaxClipSeconds))
            input.element.refuse("time ", key, " is ", time, ", but times must rise, from 0 to at most ",
                                 format::kMaxClipSeconds, " s");
        times.push_back(time);
    }
    return times;
}

void add_channel(Document& document, const Json& animation, const Json& channel, std::span<const AnimatedNode> nodes,
                 prefab::Clip& clip) {
    constexpr std::array<std::string_view, 4> kPaths{"rotation", "translation", "scale", "weights"};
    const Json sampler = Document::element(animation["samplers"], channel["sampler"]), target = channel["target"];
    prefab::Track track{.interpolation = interpolation_of(sampler["interpolation"]),
                        .times = read_times(document, sampler)};
    clip.seconds = std::max(clip.seconds, track.times.back());
    const auto path = std::ranges::find(kPaths, target["path"].text());
    if (!target["node"] || path == kPaths.end())
        return document.warnings().add("channels that move no node are left out", channel.path());
    static_cast<void>(document.element("nodes", target["node"]));
    const AnimatedNode& node = nodes[target["node"].whole()];

    track.channel = Channel(path - kPaths.begin());
    const bool is_weights = track.channel == Channel::weights;
    const std::size_t values = track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
    const std::size_t width = is_weights ? 1 : track.channel == Channel::rotation ? 4 : 3;
    const Accessor output = read_accessor(document, sampler["output"]);
    if (!output) sampler.refuse("has no output");
    output.expect(width, width, values * (is_weights ? node.targets.count : 1));
    const std::uint32_t track_count = is_weights ? (node.targets.count + 3) / 4 : node.joint.has_value();
    document.reserve(track_count * values * sizeof(float4), sampler);
    for (std::uint32_t part = 0; part < track_count; ++part) {
        track.index = is_weights ? node.targets.first / 4 + part : *node.joint;
        track.values.assign(values, float4{});
        const std::size_t lanes = is_weights ? std::min(4u, node.targets.count - 4 * part) : width;
        for (std::size_t value = 0; value < values; ++value) {
            for (std::size_t lane = 0; lane < lanes; ++lane)
                track.values[value][int(lane)] =
                    float(is_weights ? output.number(value * node.targets.count + 4 * part + lane)
                                     : output.number(value, lane));
            if (!(max_lane(abs(track.values[value])) < 1e9f) || is_nan(track.values[value]))
                output.element.refuse("value ", value, " is too large or not a number");
        }
        clip.tracks.push_back(track);
    }
}

}  // namespace

std::vector<prefab::Clip> read_clips(Document& document, std::span<const AnimatedNode> nodes) {
    const std::vector<Json> animations = document.root()["animations"].items();
    const auto role_in = [](const Json& animation) { return role_of(animation["name"].text()); };
    const bool has_idle = std::ranges::contains(animations, std::optional{Role::idle}, role_in);
    std::vector<prefab::Clip> clips;
    for (const Json& animation : animations) {
        const std::optional<Role> role = role_in(animation);
        if (!role && has_idle) {
            document.warnings().add("animations whose names give them no role are left out", animation.path());
            continue;
        }
        clips.push_back(
            {.name = std::string{animation["name"].text(animation.path())}, .role = role.value_or(Role::idle)});
        for (const Json& channel : animation["channels"].items())
            add_channel(document, animation, channel, nodes, clips.back());
    }
    if (!std::ranges::contains(clips, Role::move, &prefab::Clip::role))
        document.warnings().add("no animation's name starts with walk, jog, run or sprint, so this person will glide");
    return clips;
}

}  // namespace sprawl::import::gltf
