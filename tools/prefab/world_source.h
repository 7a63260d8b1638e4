#pragma once

#include <sprawl/format/material.h>
#include <sprawl/format/roads.h>
#include <sprawl/prefab/cast.h>
#include <sprawl/prefab/prefab.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sprawl::prefab {

struct Image {
    enum class Use : std::uint8_t { colour, data, normal };  ///< Only `colour` is sRGB.
    Use use = Use::colour;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> rgba;  ///< Top row first.
};

/// What entities are made from. No name has a slash.
struct EntityTemplate {
    struct Part {
        std::optional<std::uint32_t> mesh;  ///< In the library.
        Properties settings{};              ///< The other properties of entity::Part.
    };
    struct Appearance {
        std::string name;
        std::vector<Part> parts;
    };

    std::string name;
    std::map<std::string, Properties> components{};
    std::vector<Appearance> appearances{};
};

/// What every prefab of a world may refer to. Each mesh and image is stored once, and streams by itself.
struct Library {
    std::vector<format::Material> materials;
    std::vector<Image> images;
    std::vector<Mesh> meshes;
    std::vector<std::string> node_types;  ///< Such as "trigger".
    std::vector<EntityTemplate> templates{};
};

/// Where cars drive and people walk, as format/roads.h describes it. All but the centre lines may be left out.
struct RoadNetwork {
    std::vector<Metres3> points;
    std::vector<format::RoadLink> links;
    std::vector<format::LaneKnot> knots{};
    std::vector<format::Lane> lanes{};
    std::vector<format::Junction> junctions{};
    std::vector<WorldPosition> walk_points{};
    std::vector<format::Walk> walks{};
    std::vector<format::Crossing> crossings{};
    std::vector<format::Signal> signals{};
    std::vector<format::StreetName> lane_names{};
    std::string name_letters{};

    /// Borrows from this, and from `placed`: the points as positions.
    [[nodiscard]] format::Roads view(std::span<const WorldPosition> placed) const {
        return {placed, links,     knots,   lanes,      junctions,   walk_points,
                walks,  crossings, signals, lane_names, name_letters};
    }
};

/// The place on Earth at X = Z = 0. The world is its transverse Mercator projection, at scale 1 on that meridian.
struct GeoOrigin {
    double latitude = 0;
    double longitude = 0;
};

struct WorldFacts {
    std::optional<GeoOrigin> origin;
    std::string attribution;
    std::vector<std::string> quests;
    std::vector<Skipped> skipped;  ///< While reading the input; each prefab lists its own as well.

    /// Adds to the attribution, unless it is there.
    void credit(std::string_view text) {
        if (!attribution.contains(text)) attribution.append(attribution.empty() ? "" : "; ").append(text);
    }
};

/// A world as the cook reads it: in pieces, so that they are built side by side and need not all be in memory.
/// Threads: every function may be called from any number of jobs at once.
class WorldSource {
public:
    virtual ~WorldSource() = default;

    [[nodiscard]] virtual const WorldFacts& facts() const = 0;
    [[nodiscard]] virtual const Library& library() const = 0;
    [[nodiscard]] virtual const RoadNetwork& roads() const = 0;
    /// Its materials are the library's. Every call gives the same.
    [[nodiscard]] virtual Cast build_cast() const { return {}; }

    [[nodiscard]] virtual std::size_t prefab_count() const = 0;
    /// The same index always gives the same prefab. Does not throw.
    [[nodiscard]] virtual Prefab build_prefab(std::size_t index) const = 0;
    /// A hash of everything that build_prefab(index) follows from, the indices in its result included. A cook that has
    /// kept the prefab with this key does not build it again. With none, it is built and its contents are hashed.
    [[nodiscard]] virtual std::optional<std::uint64_t> prefab_key(std::size_t /*index*/) const { return std::nullopt; }
};

}  // namespace sprawl::prefab
