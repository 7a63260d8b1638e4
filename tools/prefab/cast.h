// The people and cars that a source hands to the cook. format/cast.h says what their fields mean.
#pragma once

#include <sprawl/format/clip.h>
#include <sprawl/prefab/prefab.h>

#include <optional>

namespace sprawl::prefab {

struct Track {
    format::Channel channel = format::Channel::rotation;
    std::uint32_t index = 0;  ///< Of a joint, or of four morph targets.
    format::Interpolation interpolation = format::Interpolation::linear;
    std::vector<float> times{};
    /// One for each time. As in glTF, a cubic track has three: the tangent in, the value and the tangent out.
    std::vector<float4> values{};
};

struct Clip {
    std::string name;  ///< For messages.
    format::Role role = format::Role::idle;
    float seconds = 0;
    float speed = 0;  ///< For one that moves, 0 lets the cook measure it from the feet.
    std::vector<Track> tracks;
};

struct Joint {
    std::uint32_t parent = format::kNoParent;  ///< It comes earlier.
    float3 translation{};
    Quat rotation{};
    float3 scale{1.0f, 1.0f, 1.0f};
};

struct Rig {
    std::vector<Joint> joints;
    std::vector<format::Binding> bindings;
    std::vector<float> target_weights;  ///< At rest.
    std::vector<Clip> clips;
};

struct SkinnedSurface {
    Surface surface;
    std::vector<format::VertexWeights> weights;           ///< For each vertex. They name the rig's bindings.
    std::vector<std::vector<format::MorphShift>> shifts;  ///< For each vertex, or empty.
    float position_step = 0;                              ///< As a Mesh's.
};

struct Body {
    std::uint32_t rig = 0;
    std::vector<SkinnedSurface> levels;  ///< format::kBodyLevels of them, or one for the cook to simplify.
    std::vector<std::uint32_t> tints{kWhite};
    float least_scale = 1;
    float most_scale = 1;
    bool has_umbrella = false;
};

/// Any mesh but the first two may have no levels.
struct Car {
    format::CarShape shape;
    float share = 1;
    std::vector<std::uint32_t> tints{kWhite};
    Mesh body;
    Mesh whole;
    std::array<Mesh, 4> wheels;
    std::array<Mesh, 4> lamps;
    float3 head_lamp{};
    std::optional<float3> seat;
};

struct Cast {
    std::vector<Rig> rigs;
    std::vector<Body> bodies;
    std::vector<Car> cars;  ///< The player's first.
    Mesh door;
};

}  // namespace sprawl::prefab
