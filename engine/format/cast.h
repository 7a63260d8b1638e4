// The part `cast`: the people and cars that move through a world. Their meshes are the parts `figure/N`, and their
// animations `clip/N`. The rules in archive.h apply.
#pragma once

#include <sprawl/format/archive.h>
#include <sprawl/format/car_shape.h>
#include <sprawl/format/skin.h>
#include <sprawl/math/matrix.h>

namespace sprawl::format {

constexpr std::uint32_t kMaxJoints = 1024;
constexpr std::uint32_t kNoParent = 0xffffffff;
constexpr std::uint32_t kNoFigure = 0xffffffff;
constexpr std::size_t kBodyLevels = 3;
constexpr float kMaxClipSeconds = 3600;

/// A stretch of one of the cast's arrays.
struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    template <class T>
    [[nodiscard]] std::span<T> of(std::span<T> all) const {
        return all.subspan(first, count);
    }
};

/// What a skin calls a joint.
struct Binding {
    std::uint32_t joint = 0;
    float4x4 from_mesh = float4x4::identity();  ///< To the joint's space: glTF's inverse bind matrix.
};

/// A pose is a list of slots of four numbers: every joint's rotation, then their translations, then their scales, and
/// last the weights of the morph targets.
enum class Channel : std::uint32_t { rotation, translation, scale, weights };

/// For weights, `index` counts fours of targets.
constexpr std::uint32_t slot_of(Channel channel, std::uint32_t index, std::uint32_t joint_count) {
    return std::to_underlying(channel) * joint_count + index;
}

/// A skeleton and its clips.
struct Rig {
    Run joints;  ///< Of Cast::parents.
    Run bindings;
    std::uint32_t target_count = 0;
    std::uint32_t first_rest = 0;
    Run clips;  ///< By role, and within one by rising speed.

    [[nodiscard]] Run rest() const {
        return {first_rest, slot_of(Channel::weights, (target_count + 3) / 4, joints.count)};
    }
};

/// When a clip is played. `umbrella` is laid over the others. The numbers are stored: never reorder.
enum class Role : std::uint32_t { idle, move, dodge_left, dodge_right, fall, get_up, drive, umbrella };
constexpr std::uint32_t kRoleCount = 8;

struct ClipInfo {
    std::uint32_t rig = 0;
    Role role = Role::idle;
    float seconds = 0;
    float speed = 0;  ///< At which the ground passes under a clip that moves.
    std::uint32_t loaded_bytes = 0;
};

struct FigureInfo {
    std::uint32_t mesh_bytes = 0;
    std::uint32_t binding_count = 0;  ///< 0 if it is rigid.
    std::uint32_t target_count = 0;
};

struct Body {
    std::uint32_t rig = 0;
    std::array<std::uint32_t, kBodyLevels> figures{};  ///< From the finest.
    Run tints;
    float least_scale = 1;
    float most_scale = 1;
    std::uint32_t has_umbrella = 0;
};

enum class Lamp : std::uint32_t { driving, brake, left_indicator, right_indicator };

struct CarModel {
    CarShape shape;
    float share = 1;  ///< Of the traffic, against that of the other models.
    Run tints;
    std::uint32_t body = 0;
    std::uint32_t whole = 0;                ///< With its wheels on, for the distance.
    std::array<std::uint32_t, 4> wheels{};  ///< Each round its own hub. These and the lamps may be kNoFigure.
    std::array<std::uint32_t, 4> lamps{};   ///< What glows, for each Lamp.
    float3 head_lamp{};                     ///< The left one.
    float3 seat{};                          ///< Where a driver's hips go,
    std::uint32_t has_seat = 0;             ///< if one can be seen.
};

struct Cast {
    std::span<const std::uint32_t> parents;  ///< Each counts from its rig's first joint, and comes before its children.
    std::span<const Binding> bindings;
    std::span<const float4> rest;
    std::span<const Rig> rigs;
    std::span<const ClipInfo> clips;
    std::span<const FigureInfo> figures;
    std::span<const std::uint32_t> tints;
    std::span<const Body> bodies;
    std::span<const CarModel> cars;
    std::uint32_t door = kNoFigure;  ///< A leaf that reaches 1 m along X and Y from its hinge.
    memory::SharedBytes storage{};
};

/// Also checks that `table` has exactly the figures and clips that the cast lists.
[[nodiscard]] Result<Cast> decode_cast(ByteSpan raw, const PartTable& table, memory::Pool& pool);
[[nodiscard]] memory::SharedBytes encode_cast(const Cast& cast, memory::Pool& pool);
/// What decode_cast() asks of it, apart from the table.
[[nodiscard]] Result<> check_cast(const Cast& cast);

}  // namespace sprawl::format
