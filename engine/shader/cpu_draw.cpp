#include <sprawl/math/functions.h>
#include <sprawl/shader/cpu_draw.h>
#include <sprawl/shader/detail/group_runner.h>

#include <algorithm>
#include <array>

namespace sprawl::shader::detail {
namespace {

using Role = Field::Role;
using double3 = Vec<double, 3>;

/// A stage's input or result.
struct Record {
    [[nodiscard]] float4 get(const Field& field) const {
        float4 lanes{0, 0, 0, field.lane == Field::Lane::real ? 1.0f : asfloat(1u)};
        std::memcpy(&lanes, bytes + field.offset, field.lane_count * sizeof(float));
        return lanes;
    }
    void set(const Field& field, float4 lanes) {
        std::memcpy(bytes + field.offset, &lanes, field.lane_count * sizeof(float));
    }

    std::byte bytes[kMaxStageBytes]{};
};

/// Up to four invocations of one stage.
struct Batch {
    Batch(const StageCall& called, const CpuOptions& options)
        : stage{called}, runner{called.program, run, this, options} {}

    static void run(const void* context, uint lane) {
        const auto& batch = *static_cast<const Batch*>(context);
        batch.stage.call(batch.stage.args, batch.inputs[lane].bytes, batch.outputs[lane].bytes);
    }

    const StageCall& stage;
    std::array<Record, 4> inputs;
    mutable std::array<Record, 4> outputs;
    GroupRunner runner;
};

/// Works in homogeneous coordinates, so that a triangle that crosses the eye's plane needs no clipping.
struct Triangle {
    std::array<Record, 3> corners;
    std::array<float4, 3> clip;
    std::array<double3, 3> edges;  ///< Dotted with (x, y, 1), each gives a corner's weight over w, times `area`.
    double area;
    bool is_front;

    void set_up(uint2 size) {
        std::array<double3, 3> points;
        for (int corner = 0; corner < 3; ++corner) {
            const double w = clip[corner].w;
            points[corner] = {(clip[corner].x + w) / 2 * size.x, (clip[corner].y + w) / 2 * size.y, w};
        }
        for (int corner = 0; corner < 3; ++corner) {
            const double3 a = points[(corner + 1) % 3], b = points[(corner + 2) % 3];
            edges[corner] = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
        }
        area = dot(points[0], edges[0]);
        is_front = area < 0;
        for (double3& edge : edges) edge *= sign(area);
        area = abs(area);
    }

    [[nodiscard]] double3 weights_at(uint2 pixel) const {
        const double3 point{pixel.x + 0.5, pixel.y + 0.5, 1};
        return double3{dot(edges[0], point), dot(edges[1], point), dot(edges[2], point)} / area;
    }
    [[nodiscard]] float depth_of(double3 weights) const {
        return float(dot(weights, double3{clip[0].z, clip[1].z, clip[2].z}));
    }

    /// A pixel on an edge belongs to the triangle on its right, or else below it.
    [[nodiscard]] bool covers(uint2 pixel) const {
        const double3 weights = weights_at(pixel);
        for (int corner = 0; corner < 3; ++corner) {
            const double3 edge = edges[corner];
            const bool owns_edge = edge.x > 0 || (edge.x == 0 && edge.y > 0);
            if (!(weights[corner] > 0 || (weights[corner] == 0 && owns_edge))) return false;
        }
        return depth_of(weights) >= 0 && depth_of(weights) <= 1;
    }

    [[nodiscard]] float4 interpolate(const Field& field, uint2 pixel) const {
        const double3 weights = weights_at(pixel);
        if (field.role == Role::flat) return corners[0].get(field);
        if (field.role == Role::position) return {float2(pixel) + 0.5f, depth_of(weights), float(sum_lanes(weights))};
        const float3 shares(weights / sum_lanes(weights));
        return corners[0].get(field) * shares.x + corners[1].get(field) * shares.y + corners[2].get(field) * shares.z;
    }
};

class Rasteriser {
public:
    Rasteriser(const CpuDraw& draw, const StageCall& vertex, const StageCall& fragment, const CpuOptions& options)
        : draw_{draw}, vertices_{vertex, options}, fragments_{fragment, options} {}

    Result<> draw_triangle(uint first, uint instance) {
        const Program& program = vertices_.stage.program;
        for (uint corner = 0; corner < 3; ++corner) {
            const uint vertex = draw_.indices.empty() ? first + corner : draw_.indices[first + corner];
            for (const Field& field : program.inputs) SPRAWL_TRY(fetch(field, vertex, instance));
            SPRAWL_TRY(
                vertices_.runner.run(std::array{Invocation{.thread_id = {vertex, instance, 0}, .wave_size = 1}}));
            triangle_.corners[corner] = vertices_.outputs[0];
            triangle_.clip[corner] =
                vertices_.outputs[0].get(*std::ranges::find(program.outputs, Role::position, &Field::role));
        }
        triangle_.set_up(draw_.size);
        if (!(triangle_.area > 0) || (draw_.culls_back && !triangle_.is_front)) return {};

        float2 low{}, high(draw_.size);
        if (std::ranges::all_of(triangle_.clip, [](float4 clip) { return clip.w > 0; })) {
            std::swap(low, high);
            for (const float4 clip : triangle_.clip) {
                const float2 pixel = saturate(float2(clip.xy) / clip.w * 0.5f + 0.5f) * float2(draw_.size);
                low = min(low, pixel);
                high = max(high, pixel);
            }
        }
        for (uint y = uint(low.y) & ~1u; float(y) < high.y; y += 2) {
            for (uint x = uint(low.x) & ~1u; float(x) < high.x; x += 2) SPRAWL_TRY(draw_quad({x, y}));
        }
        return {};
    }

private:
    Result<> fetch(const Field& field, uint vertex, uint instance) {
        const std::string_view name = vertices_.stage.program.name;
        const auto stream = std::ranges::find(draw_.streams, field.name, &CpuStream::name);
        if (stream == draw_.streams.end())
            return fail(ErrorCode::bad_input, name, " takes the stream '", field.name, "', which the draw lacks");
        const std::size_t index = stream->is_per_instance ? instance : vertex;
        if (index >= stream->bytes.size() / stream->stride) {
            return fail(ErrorCode::bad_input, name, " takes element ", index, " of the stream '", field.name,
                        "', which has ", stream->bytes.size() / stream->stride);
        }
        float4 lanes{0, 0, 0, field.lane == Field::Lane::real ? 1.0f : asfloat(1u)};
        std::memcpy(&lanes, &stream->bytes[index * stream->stride],
                    std::min<std::size_t>(stream->stride, sizeof lanes));
        vertices_.inputs[0].set(field, lanes);
        return {};
    }

    Result<> draw_quad(uint2 corner) {
        std::array<Invocation, 4> quad{};
        for (uint lane = 0; lane < 4; ++lane) {
            const uint2 pixel = corner + uint2{lane % 2, lane / 2};
            quad[lane] = {.thread_id = {pixel, 0},
                          .local_index = lane,
                          .wave_size = 4,
                          .is_front_facing = triangle_.is_front,
                          .is_helper = pixel.x >= draw_.size.x || pixel.y >= draw_.size.y || !triangle_.covers(pixel)};
        }
        if (std::ranges::all_of(quad, &Invocation::is_helper)) return {};
        for (uint lane = 0; lane < 4; ++lane) {
            for (const Field& field : fragments_.stage.program.inputs)
                fragments_.inputs[lane].set(field, triangle_.interpolate(field, quad[lane].thread_id.xy));
        }
        SPRAWL_TRY(fragments_.runner.run(quad));
        for (uint lane = 0; lane < 4; ++lane) {
            if (!fragments_.runner.invocation(lane).is_helper) keep(fragments_.outputs[lane], quad[lane].thread_id.xy);
        }
        return {};
    }

    void keep(const Record& result, uint2 pixel) const {
        const std::span<const Field> fields = fragments_.stage.program.outputs;
        const std::size_t index = std::size_t{pixel.y} * draw_.size.x + pixel.x;
        if (!draw_.depths.empty()) {
            const auto own = std::ranges::find(fields, Role::depth, &Field::role);
            const float depth =
                own != fields.end() ? result.get(*own).x : triangle_.depth_of(triangle_.weights_at(pixel));
            if (!(depth > draw_.depths[index])) return;
            draw_.depths[index] = depth;
        }
        for (const Field& field : fields) {
            if (field.role != Role::depth) draw_.targets[field.location][index] = result.get(field);
        }
    }

    const CpuDraw& draw_;
    Batch vertices_;
    Batch fragments_;
    Triangle triangle_{};
};

}  // namespace

Result<> rasterise(const CpuDraw& draw, const StageCall& vertex, const StageCall& fragment, const CpuOptions& options) {
    if (vertex.program.stage != Stage::vertex || fragment.program.stage != Stage::fragment)
        return fail(ErrorCode::bad_input, "a draw takes a vertex shader and then a fragment shader");
    const std::size_t pixels = std::size_t{draw.size.x} * draw.size.y;
    const auto targets = std::size_t(std::ranges::count(fragment.program.outputs, Role::plain, &Field::role));
    if (draw.targets.size() != targets)
        return fail(ErrorCode::bad_input, fragment.program.name, " writes ", targets, " targets, but the draw has ",
                    draw.targets.size());
    if (std::ranges::any_of(draw.targets, [&](std::span<float4> target) { return target.size() != pixels; }) ||
        (!draw.depths.empty() && draw.depths.size() != pixels)) {
        return fail(ErrorCode::bad_input, "each target of the draw must have ", pixels, " pixels");
    }
    if (!draw.indices.empty() && draw.indices.size() < draw.count)
        return fail(ErrorCode::bad_input, "the draw counts ", draw.count, " indices, but has ", draw.indices.size());

    Rasteriser rasteriser{draw, vertex, fragment, options};
    for (uint instance = 0; instance < draw.instances; ++instance) {
        for (uint first = 0; first + 3 <= draw.count; first += 3) SPRAWL_TRY(rasteriser.draw_triangle(first, instance));
    }
    return {};
}

}  // namespace sprawl::shader::detail
