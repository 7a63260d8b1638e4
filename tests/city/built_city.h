// A description built and flattened into triangles, so that tests can measure it.
#pragma once

#include <sprawl/city/builder.h>

#include <array>
#include <functional>

namespace sprawl::city::test {

using format::Pattern;
using format::SurfaceKind;

struct Face {
    std::array<prefab::Vertex, 3> corners;  ///< In the world.
    SurfaceKind kind;
    Pattern pattern;
    std::string source;

    /// Along the normal that the winding gives, and as long as the area.
    [[nodiscard]] float3 vector_area() const;
};

struct Hit {
    double y;
    bool faces_up;
    const Face* face;
};

const Style& neon_style();

struct BuiltCity {
    /// Keeps the tiles' own meshes, those of buildings at their coarsest level within `error`.
    explicit BuiltCity(Description description, float error = 0, Style style = neon_style());

    [[nodiscard]] double area(const std::function<bool(const Face&)>& counts) const;
    /// Between the buildings' faces and Y = 0.
    [[nodiscard]] double building_volume() const;
    /// What a vertical line crosses, top first. Keep it off the edges of triangles.
    [[nodiscard]] std::vector<Hit> probe(double x, double z) const;

    std::unique_ptr<prefab::WorldSource> source;
    std::vector<Face> faces;
    std::vector<prefab::MeshNode> props;
    std::vector<prefab::LightNode> lights;
    std::vector<prefab::Skipped> skipped;
    std::uint32_t buildings = 0;
};

constexpr float kWithoutTrim = 1;

/// The coarsest level that strays by no more than `error`.
const prefab::Surface& level_within(const prefab::Mesh& mesh, float error);

/// Everything that a prefab places, as numbers.
std::vector<double> contents(const prefab::Prefab& tile);

Ring rectangle(double west, double north, double east, double south);
/// Open land 200 m square, centred on the origin, where four tiles meet.
Description open_land();
/// Its vertex ids follow from their positions, which are whole metres.
Road road(std::string source, const std::vector<Point>& line, float width = 10,
          RoadClass road_class = RoadClass::secondary);

}  // namespace sprawl::city::test
