#include <sprawl/city/detail/geometry/shape.h>
#include <sprawl/math/functions.h>

#include <array>

namespace sprawl::city {

Rgb to_linear(Colour colour) {
    const auto decode = [](std::uint8_t byte) {
        const float value = float(byte) / 255;
        return value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
    };
    return {decode(colour.red), decode(colour.green), decode(colour.blue)};
}

std::uint32_t packed(Rgb colour) {
    const auto encode = [](float value) {
        return value <= 0.0031308f ? value * 12.92f : 1.055f * std::pow(value, 1 / 2.4f) - 0.055f;
    };
    return pack_unorm4x8(float4(encode(colour.red), encode(colour.green), encode(colour.blue), 1.0f));
}

void Shape::add_face(std::span<const prefab::Vertex> corners, std::uint32_t material) {
    const auto first = std::uint32_t(surface_.vertices.size());
    surface_.vertices.insert(surface_.vertices.end(), corners.begin(), corners.end());
    for (std::uint32_t last = 2; last < corners.size(); ++last) {
        if (corners[last].position == corners[last - 1].position || corners[last].position == corners[0].position ||
            corners[last - 1].position == corners[0].position) {
            continue;
        }
        surface_.indices.insert(surface_.indices.end(), {first, first + last - 1, first + last});
        surface_.materials.push_back(material);
    }
}

void Shape::add_flat(std::span<const float3> corners, Paint paint, const std::function<float2(float3)>& uv_at) {
    float3 normal(0.0f);
    for (std::size_t last = 2; last < corners.size(); ++last) {
        normal += cross(corners[last - 1] - corners[0], corners[last] - corners[0]);
    }
    constexpr float kLeastArea = 1e-7f;
    if (length(normal) < kLeastArea) return;
    normal = normalize(normal);
    std::vector<prefab::Vertex> vertices;
    vertices.reserve(corners.size());
    for (const float3& corner : corners)
        vertices.push_back({corner, normal, uv_at ? uv_at(corner) : float2{}, paint.colour});
    add_face(vertices, paint.material);
}

std::array<std::array<float3, 4>, 6> box_faces(float3 low, float3 high) {
    constexpr int kFaces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const auto corner = [&](int bits) {
        return float3(bits & 1 ? high.x : low.x, bits & 2 ? high.y : low.y, bits & 4 ? high.z : low.z);
    };
    std::array<std::array<float3, 4>, 6> faces;
    for (int side = 0; side < 6; ++side) std::ranges::transform(kFaces[side], faces[side].begin(), corner);
    return faces;
}

void Shape::add_box(float3 low, float3 high, Paint paint) {
    for (const auto& face : box_faces(low, high)) add_flat(face, paint);
}

void Shape::add_bevelled_box(float3 low, float3 high, float bevel, Paint paint) {
    const float3 middle = (low + high) / 2.0f, inner = (high - low) / 2.0f - bevel;
    // The point of the face across `axis` that is nearest one corner of the unit cube.
    const auto at = [&](float3 corner, int axis) {
        float3 normal(0.0f);
        normal[axis] = corner[axis];
        return prefab::Vertex{middle + corner * inner + normal * bevel, normal, {}, paint.colour};
    };
    for (int side = 0; const auto& face : box_faces(float3(-1.0f), float3(1.0f))) {
        const int axis = side++ / 2;
        add_face(std::array{at(face[0], axis), at(face[1], axis), at(face[2], axis), at(face[3], axis)},
                 paint.material);
        for (std::size_t from = 0; from < 4; ++from) {
            const float3 start = face[from], end = face[(from + 1) % 4];
            const int next = (axis + 1) % 3, last = (axis + 2) % 3;
            if (start[next] != end[next]) continue;
            add_face(std::array{at(end, axis), at(start, axis), at(start, next), at(end, next)}, paint.material);
            if (axis != 0) continue;
            add_face(std::array{at(start, next), at(start, axis), at(start, last)}, paint.material);
            add_face(std::array{at(end, axis), at(end, next), at(end, last)}, paint.material);
        }
    }
}

void Shape::add_tube(float3 from, float3 to, float from_radius, float to_radius, int sides, Paint paint) {
    const float3 axis = normalize(to - from);
    const float3 across = normalize(cross(std::abs(axis.y) < 0.9f ? float3(0, 1, 0) : float3(0, 0, 1), axis));
    const float3 onward = cross(axis, across);
    const float lean = (from_radius - to_radius) / length(to - from);
    const auto corner = [&](int side, float3 centre, float radius) {
        const double angle = kTurn * (side % sides + 0.5) / sides;
        const float3 out = across * float(std::cos(angle)) + onward * float(std::sin(angle));
        return prefab::Vertex{centre + out * radius, normalize(out + axis * lean), {}, paint.colour};
    };
    for (int side = 0; side < sides; ++side) {
        add_face(std::array{corner(side, from, from_radius), corner(side + 1, from, from_radius),
                            corner(side + 1, to, to_radius), corner(side, to, to_radius)},
                 paint.material);
    }
}

void Shape::add_turned(float3 base, std::initializer_list<ProfilePoint> profile, int sides, Paint paint) {
    for (const ProfilePoint* low = profile.begin(); low + 1 != profile.end(); ++low) {
        const ProfilePoint& high = low[1];
        const auto corner = [&](int side, const ProfilePoint& point) {
            const Point way = heading(kTurn * (side % sides + 0.5) / sides);
            const float3 out(float(way.x), 0, float(way.z)), up(0, 1, 0);
            return prefab::Vertex{base + out * float(point.out) + up * float(point.y),
                                  normalize(out * float(high.y - low->y) + up * float(low->out - high.out)),
                                  {},
                                  paint.colour};
        };
        for (int side = 0; side < sides; ++side) {
            add_face(std::array{corner(side, *low), corner(side + 1, *low), corner(side + 1, high), corner(side, high)},
                     paint.material);
        }
    }
}

void Shape::add_moulding(std::span<const Point> line, bool closed, std::initializer_list<ProfilePoint> profile,
                         Paint paint) {
    const std::vector<Point> rights = mitres(line, closed);
    const auto corner = [&](std::size_t index, const ProfilePoint& point) {
        return local(line[index] + rights[index] * point.out, point.y);
    };
    for (std::size_t from = 0; from + (closed ? 0 : 1) < line.size(); ++from) {
        const std::size_t to = (from + 1) % line.size();
        for (const ProfilePoint* low = profile.begin(); low + 1 != profile.end(); ++low) {
            add_flat({corner(from, *low), corner(to, *low), corner(to, low[1]), corner(from, low[1])}, paint);
        }
    }
    if (closed) return;
    std::vector<float3> start, end;
    for (const ProfilePoint& point : profile) {
        start.push_back(corner(0, point));
        end.insert(end.begin(), corner(line.size() - 1, point));
    }
    add_flat(start, paint);
    add_flat(end, paint);
}

void Shape::add_pebble(float3 middle, float3 half, int sides, Paint paint) {
    const int rings = sides / 2;
    const auto corner = [&](int side, int ring) {
        const double climb = kTurn / 2 * ring / rings;
        const Point round = heading(kTurn * (side % sides) / sides) * (ring % rings == 0 ? 0 : std::sin(climb));
        const float3 way(float(round.x), float(-std::cos(climb)), float(round.z)), lean = way * abs(way);
        return prefab::Vertex{
            middle + way / std::cbrt(dot(lean, way)) * half, normalize(lean / half), {}, paint.colour};
    };
    for (int ring = 0; ring < rings; ++ring) {
        for (int side = 0; side < sides; ++side) {
            add_face(std::array{corner(side, ring), corner(side + 1, ring), corner(side + 1, ring + 1),
                                corner(side, ring + 1)},
                     paint.material);
        }
    }
}

void Shape::append(const Shape& other, float3 offset, Quat turn) {
    const auto first = std::uint32_t(surface_.vertices.size());
    for (prefab::Vertex vertex : other.surface_.vertices) {
        vertex.position = rotate(turn, vertex.position) + offset;
        vertex.normal = rotate(turn, vertex.normal);
        surface_.vertices.push_back(vertex);
    }
    for (const std::uint32_t index : other.surface_.indices) surface_.indices.push_back(first + index);
    surface_.materials.insert(surface_.materials.end(), other.surface_.materials.begin(),
                              other.surface_.materials.end());
}

}  // namespace sprawl::city
