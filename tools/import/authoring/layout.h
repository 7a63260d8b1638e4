// What a world's files say, with every name looked up and every override applied. Nesting is not expanded: the
// instances of a prefab share its nodes, apart from those that an override has changed.
#pragma once

#include <sprawl/city/generator.h>
#include <sprawl/city/style.h>
#include <sprawl/import/authoring/value.h>
#include <sprawl/import/detail/transform.h>
#include <sprawl/import/osm.h>
#include <sprawl/prefab/prefab.h>

#include <deque>
#include <memory>

namespace sprawl::import::authoring {

constexpr std::uint64_t kMostNodes = 50'000'000;
constexpr Range kScales{0.001, 1000};

using NodeId = std::uint32_t;
using Group = std::vector<NodeId>;  ///< In the order of their names.

enum class NodeType : std::uint8_t { instance, mesh, instanced_mesh, foliage, light, data };

/// One copy of a listed model, in its node's space.
struct Placement {
    Transform transform;
    std::optional<std::uint32_t> tint;
    Place place;
};

struct Scatter {
    std::optional<std::uint64_t> count;
    std::vector<double> area;  ///< Along X and Z.
    std::optional<double> radius;
    std::optional<Range> scales;
    std::optional<std::uint64_t> seed;
};

/// What a node hands down to those inside it that do not say otherwise.
struct Inherited {
    std::optional<prefab::Membership> membership;  ///< Its quest is an index into Layout::quests.
    std::optional<float> streaming_distance;
    std::optional<bool> is_skyline;
};

struct LightKeys {
    float3 colour{1.0f, 1.0f, 1.0f};
    float candela = 1000;
    float range = 20;
    float radius = 0.1f;
    float3 direction{0.0f, -1.0f, 0.0f};
    std::optional<float> cone;  ///< From side to side, in degrees.
    float softness = 0.2f;
    bool only_at_night = false;
};

struct Node {
    std::string name;
    NodeType type = NodeType::instance;
    Place place;             ///< Of the last table that changed it.
    Place position_place;    ///< The same, unless a key gave its position.
    std::uint64_t hash = 0;  ///< Of its name and its keys, but not of what they refer to.

    bool is_enabled = true;
    bool is_on_ground = false;
    double3 position{};
    std::array<double, 4> rotation{0, 0, 0, 1};
    double3 scale{1, 1, 1};  ///< An instance's is positive, and alike on every axis.
    Inherited inherited;

    std::uint32_t group = 0;  ///< Of an instance: an index into Layout::groups.

    std::optional<std::uint32_t> model;  ///< An index into Layout::models.
    format::SurfaceKind kind = format::SurfaceKind::model;
    std::uint32_t tint = prefab::kWhite;
    std::shared_ptr<const std::vector<Placement>> placements;
    Scatter scatter;

    LightKeys light;

    std::uint32_t data_type = 0;  ///< An index into Layout::data_types.
    float3 size{1.0f, 1.0f, 1.0f};
    prefab::Properties properties;

    /// How many times it places its model.
    [[nodiscard]] std::uint64_t copies() const { return placements ? placements->size() : scatter.count.value_or(1); }
};

struct CityPlan {
    Place place;
    std::optional<city::GeneratorSettings> generated;  ///< Either this or a map.
    std::filesystem::path map;
    std::optional<GeoBox> bbox;
    std::vector<std::filesystem::path> fonts;
    city::Style style;
    std::filesystem::path style_file;  ///< Empty for a built-in style.
    std::uint64_t hash = 0;            ///< Of its keys.
};

struct ModelFile {
    std::filesystem::path path;
    Place place;  ///< Where it is first named.
};

struct DataTypeName {
    std::string name;
    bool is_named_by_path = false;  ///< Its `name` property is the node's path, unless a key gives it.
};

struct TemplatePlan {
    /// A model, placed in the entity's space.
    struct Piece {
        Node node;
        double spin = 0;  ///< In degrees a second.
        bool is_detail = false;
    };

    std::string name;
    Place place;
    std::map<std::string, prefab::Properties> components;
    std::vector<std::pair<std::string, std::vector<Piece>>> appearances;
};

struct Layout {
    std::deque<std::filesystem::path> files;  ///< Each Place points to one.
    std::optional<CityPlan> city;
    std::vector<std::string> attributions;
    std::vector<std::string> quests;
    std::vector<DataTypeName> data_types;
    std::vector<ModelFile> models;  ///< Each file once.
    std::deque<Node> nodes;
    std::vector<Group> groups;
    Group top;
    std::vector<TemplatePlan> templates;
};

}  // namespace sprawl::import::authoring
