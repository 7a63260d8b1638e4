// Turns a stroke into the mesh round it: out along one side, and back along the other.
#include <sprawl/ui/detail/mesh.h>

namespace sprawl::ui::detail {
namespace {

class Stroker {
public:
    Stroker(Mesh& mesh, const Stroke& pen, float tolerance)
        : mesh_{mesh},
          pen_{pen},
          reach_{pen.width / 2},
          arc_step_{max(2 * acos(saturate(1 - tolerance / reach_)), kLeastArcStep)} {}

    /// It reverses the line. One of a single vertex is only its caps, which face along `heading`.
    void add(Polyline& line, bool is_closed, float2 heading = {1, 0}) {
        is_closed &= line.size() > 2;
        for (int side = 0; side < 2 && mesh_.size() <= kMaxMeshEdges; ++side) {
            const std::size_t last = line.size() - 1;
            if (is_closed) turn(line[last - 1].place, line[0], line[1].place);
            for (std::size_t index = 1; index < last && mesh_.size() <= kMaxMeshEdges; ++index)
                turn(line[index - 1].place, line[index], line[index + 1].place);
            if (last > 0) heading = normalize(line[last].place - line[last - 1].place);
            is_closed ? close() : cap(line[last].place, heading);
            std::ranges::reverse(line);
            heading = -heading;
        }
        close();
    }

private:
    static constexpr float kLeastArcStep = 0.02f;

    float2 beside(float2 heading) const { return float2(heading.y, -heading.x) * reach_; }

    void go_to(float2 place) {
        if (start_) mesh_.push_back({last_, place});
        if (!start_) start_ = place;
        last_ = place;
    }

    void close() {
        if (start_) go_to(*start_);
        start_.reset();
    }

    /// Clockwise, without its ends.
    void arc(float2 centre, float2 spoke, float angle) {
        const int steps = int(ceil(angle / arc_step_));
        for (int step = 1; step < steps; ++step)
            go_to(centre + rotation(angle * float(step) / float(steps)).turn(spoke));
    }

    void cap(float2 end, float2 heading) {
        const float2 side = beside(heading), beyond = pen_.cap == Cap::square ? heading * reach_ : float2{};
        go_to(end + side + beyond);
        if (pen_.cap == Cap::round) arc(end, side, kPi);
        go_to(end - side + beyond);
    }

    void turn(float2 before, const Vertex& vertex, float2 after) {
        const float2 here = vertex.place;
        const float2 lengths{distance(before, here), distance(here, after)};
        const float2 in = (here - before) / lengths.x, out = (after - here) / lengths.y;
        const float sine = in.x * out.y - in.y * out.x, cosine = dot(in, out);
        if (is_nan(sine)) return;
        const auto meet = [&] { go_to(here + (beside(in) + beside(out)) / (1 + cosine)); };
        const Join join = vertex.is_corner ? pen_.join : Join::round;
        const float angle = atan2(abs(sine), cosine);
        const bool is_inner = sine < 0;
        // On the inner side the two offsets cross, unless the line turns again before they do.
        if (is_inner ? reach_ * -sine < (1 + cosine) * min_lane(lengths) * 0.5f
                     : angle < arc_step_ ||
                           (join == Join::miter && (1 + cosine) * pen_.miter_limit * pen_.miter_limit >= 2)) {
            return meet();
        }
        go_to(here + beside(in));
        if (is_inner) go_to(here);
        if (!is_inner && join == Join::round) arc(here, beside(in), angle);
        go_to(here + beside(out));
    }

    Mesh& mesh_;
    const Stroke& pen_;
    float reach_;
    float arc_step_;
    std::optional<float2> start_;
    float2 last_{};
};

/// An odd number of lengths takes two rounds to repeat.
float period_of(const Stroke& pen) {
    float sum = 0;
    for (const float dash : pen.dashes) sum += max(dash, 0.0f);
    return pen.dashes.size() % 2 == 1 ? 2 * sum : sum;
}

void add_dashes(Stroker& stroker, const Polyline& line, const Stroke& pen, const Mesh& mesh, float least_step) {
    const double period = period_of(pen);
    std::size_t number = 0;
    const auto next_length = [&] { return double(max(pen.dashes[number % pen.dashes.size()], 0.0f)); };
    // How far ahead the present dash or gap ends.
    double left = next_length() - (pen.dash_offset - period * std::floor(pen.dash_offset / period));
    for (; left < 0; left += next_length()) ++number;

    Polyline dash(1, line[0], line.get_allocator());
    const auto extend = [&](const Vertex& vertex) {
        if (distance(vertex.place, dash.back().place) > least_step) dash.push_back(vertex);
    };
    float2 heading{1, 0};
    for (std::size_t index = 1; index < line.size(); ++index) {
        const float2 from = line[index - 1].place, to = line[index].place;
        const double length = distance(from, to);
        heading = normalize(to - from);
        for (; left < length && mesh.size() <= kMaxMeshEdges; left += next_length()) {
            const Vertex cut{lerp(from, to, float(left / length)), true};
            extend(cut);
            if (number++ % 2 == 0) stroker.add(dash, false, heading);
            dash.assign(1, cut);
        }
        left -= length;
        extend(line[index]);
    }
    if (number % 2 == 0) stroker.add(dash, false, heading);
}

}  // namespace

void add_stroke(Mesh& mesh, const Path& path, const Stroke& pen, float scale) {
    if (!(pen.width > 0)) return;
    const float tolerance = kTolerance / scale;
    // Dashes far finer than a pixel would cost much and show nothing.
    const bool is_dashed = period_of(pen) > 4 * tolerance && std::isfinite(period_of(pen) + pen.dash_offset);
    Stroker stroker{mesh, pen, tolerance};
    Polyline line{mesh.get_allocator()};
    for (const Path::Contour& contour : path.contours()) {
        if (contour.curves == 0 || mesh.size() > kMaxMeshEdges) continue;
        // The outer side of a tight bend is longer than the line, so it needs shorter steps.
        flatten(line, path, contour, tolerance / 2);
        is_dashed ? add_dashes(stroker, line, pen, mesh, tolerance / 16) : stroker.add(line, contour.is_closed);
    }
}

}  // namespace sprawl::ui::detail
