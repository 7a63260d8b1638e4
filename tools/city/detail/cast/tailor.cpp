#include <sprawl/city/detail/cast/tailor.h>

namespace sprawl::city {
namespace {

format::VertexWeights weights_of(Pull pull) {
    uint4 bones{};
    float4 weights{};
    for (int lane = 0; lane < 4; ++lane) {
        const auto heaviest = std::ranges::max_element(pull.weights);
        if (*heaviest < 0.01f) break;
        bones[lane] = uint(heaviest - pull.weights.begin());
        weights[lane] = std::exchange(*heaviest, 0);
    }
    return format::pack_weights(bones, weights);
}

}  // namespace

Pull Pull::towards(Bone bone, float share) const {
    Pull pull = *this;
    for (float& weight : pull.weights) weight *= 1 - share;
    pull.weights[std::size_t(bone)] += share;
    return pull;
}

float3 Girdle::at(float angle, float squareness) const {
    const float across = sin(angle), along = cos(angle);
    const float reach = 1 + squareness * across * across * along * along;
    return {half_width * across * reach, y, (front - back) / 2 + (front + back) / 2 * along * reach};
}

Girdle girdle_at(std::span<const Girdle> girdles, float y) {
    const auto above = std::ranges::upper_bound(girdles.begin() + 1, girdles.end() - 1, y, {}, &Girdle::y);
    const Girdle &low = above[-1], &high = *above;
    const float share = saturate((y - low.y) / (high.y - low.y));
    return {y, lerp(low.half_width, high.half_width, share), lerp(low.front, high.front, share),
            lerp(low.back, high.back, share)};
}

std::vector<float> Tailor::heights(std::span<const Girdle> girdles, float low, float high) const {
    constexpr float kLeastGap = 0.004f;
    std::vector heights{low};
    for (const Girdle& girdle : girdles) {
        if (girdle.last_level >= level_ && girdle.y > low + kLeastGap && girdle.y < high - kLeastGap)
            heights.push_back(girdle.y);
    }
    heights.push_back(high);
    return heights;
}

void Tailor::add_grid(int rows, int columns, bool wraps, const StitchAt& stitch_at, const PaintAt& paint_at) {
    std::vector<Stitch> stitches;
    for (int index = 0; index < rows * columns; ++index)
        stitches.push_back(stitch_at(index / columns, index % columns));
    const auto for_each_triangle = [&](const auto& visit) {
        for (int row = 0; row + 1 < rows; ++row) {
            for (int column = 0; column < columns - (wraps ? 0 : 1); ++column) {
                const int low = row * columns + column, next = row * columns + (column + 1) % columns;
                // The diagonals mirror each other, as the body's halves do.
                const bool rises = 2 * column < columns - (wraps ? 0 : 1);
                visit(row, column, std::array{low, next, (rises ? next : low) + columns});
                visit(row, column, std::array{rises ? low : next, next + columns, low + columns});
            }
        }
    };
    const auto area_of = [&](const std::array<int, 3>& corners) {
        const float3 first = stitches[corners[0]].position;
        return cross(stitches[corners[1]].position - first, stitches[corners[2]].position - first);
    };
    std::vector<float3> normals(stitches.size(), float3{});
    for_each_triangle([&](int, int, const std::array<int, 3>& corners) {
        for (const int corner : corners) normals[corner] += area_of(corners);
    });

    prefab::Surface& surface = skin_.surface;
    std::map<std::pair<int, std::uint32_t>, std::uint32_t> placed;
    for_each_triangle([&](int row, int column, const std::array<int, 3>& corners) {
        if (length(area_of(corners)) < 1e-9f) return;
        const Paint paint = paint_at(row, column);
        surface.materials.push_back(paint.material);
        for (const int corner : corners) {
            const auto [found, is_new] =
                placed.try_emplace({corner, paint.colour}, std::uint32_t(surface.vertices.size()));
            surface.indices.push_back(found->second);
            if (!is_new) continue;
            const Stitch& stitch = stitches[corner];
            // Coarse shades repeat, and so compress.
            const float4 shade(round(stitch.shade * 32.0f) / 32.0f, 1.0f);
            surface.vertices.push_back({stitch.position,
                                        normalize(normals[corner]),
                                        {},
                                        pack_unorm4x8(unpack_unorm4x8(paint.colour) * shade)});
            skin_.weights.push_back(weights_of(stitch.pull));
        }
    });
}

void Tailor::add_cord(std::span<const float4> points, int sides, const Pull& pull, Paint paint) {
    const int count = int(points.size());
    const auto place = [&](int point) { return float3(points[std::clamp(point, 0, count - 1)].xyz); };
    const float3 whole = abs(place(count) - place(0));
    const float3 across = whole.z <= whole.x ? float3(0, 0, 1) : float3(1, 0, 0);
    const auto stitch_at = [&](int row, int column) {
        const int point = std::clamp(row - 1, 0, count - 1);
        const float3 along = normalize(place(point + 1) - place(point - 1)), right = normalize(cross(along, across));
        const float radius = points[point].w, angle = angle_of(column, sides);
        if (point != row - 1) return Stitch{place(point) + along * radius * (row == 0 ? -0.6f : 0.6f), pull};
        return Stitch{place(point) + (cross(right, along) * cos(angle) + right * sin(angle)) * radius, pull};
    };
    add_sleeve(count + 2, sides, stitch_at, all_in(paint));
}

void Tailor::add_rigid(Shape shape, const Pull& pull) {
    skin_.surface.append(shape.take());
    skin_.weights.resize(skin_.surface.vertices.size(), weights_of(pull));
}

}  // namespace sprawl::city
