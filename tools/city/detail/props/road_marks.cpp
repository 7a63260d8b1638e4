// What is painted on a lane. Each lies flat round its origin, for a driver who heads along +Z.
#include <sprawl/city/detail/geometry/lettering.h>
#include <sprawl/city/detail/props/sketch.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

Paint white() { return {material::road_paint, grey(0.66f)}; }

void add_stroke(Shape& shape, Point from, Point to, double start_width, double end_width) {
    const Point right = right_of(direction(from, to)) * 0.5;
    shape.add_flat({shape.local(from + right * start_width, 0), shape.local(to + right * end_width, 0),
                    shape.local(to - right * end_width, 0), shape.local(from - right * start_width, 0)},
                   white());
}

Shape arrow(bool goes_ahead, bool turns_left) {
    Shape shape;
    add_stroke(shape, {0, -2.4}, {0, goes_ahead ? 0.9 : 0.1}, 0.17, 0.17);
    if (goes_ahead) add_stroke(shape, {0, 0.9}, {0, 2.4}, 0.62, 0);
    if (!turns_left) return shape;
    // The branch curves away from the stem.
    const double root = goes_ahead ? -1.6 : 0.1;
    const auto at = [&](Point point) { return shape.local({point.x, root + point.z}, 0); };
    constexpr Point kInner[] = {{0.085, 0}, {0.15, 0.3}, {0.3, 0.5}, {0.55, 0.6}},
                    kOuter[] = {{-0.085, 0}, {0, 0.55}, {0.22, 0.9}, {0.55, 1.02}};
    for (std::size_t to = 1; to < std::size(kInner); ++to)
        shape.add_flat({at(kOuter[to - 1]), at(kOuter[to]), at(kInner[to]), at(kInner[to - 1])}, white());
    shape.add_flat({at({0.55, 0.1}), at({0.55, 1.55}), at({1.1, 0.85})}, white());
    return shape;
}

/// The first is read first. They are tall, since they are seen from low down.
Shape words(std::initializer_list<std::string_view> lines) {
    Shape shape;
    for (float z = -1.7f * float(lines.size() - 1); const std::string_view line : lines) {
        add_lettering(shape, line, {0, 0, z}, {-2.1f, 0, 0}, {0, 0, 2.3f}, white());
        z += 3.4f;
    }
    return shape;
}

Shape bicycle_mark() {
    Shape shape;
    const auto line = [&](Point from, Point to) {
        add_stroke(shape, {from.x, 1.7 * from.z}, {to.x, 1.7 * to.z}, 0.07, 0.07);
    };
    for (const double x : {-0.36, 0.36}) for_each_edge(ellipse({{x, -0.2}, {1, 0}, 0.22, 0.22}, 10), line);
    for_each_edge(Ring{{0.36, -0.2}, {0.05, -0.2}, {-0.24, 0.2}, {0.17, 0.2}}, line);
    line({-0.36, -0.2}, {-0.2, 0.38});
    line({0.05, -0.2}, {0.2, 0.34});
    return shape;
}

}  // namespace

void add_road_marks(PropShelf& shelf) {
    shelf.set(Prop::arrow_ahead, arrow(true, false));
    shelf.set(Prop::arrow_left, arrow(false, true));
    shelf.set(Prop::arrow_ahead_or_left, arrow(true, true));
    shelf.set(Prop::word_bus, words({"BUS", "ONLY"}));
    shelf.set(Prop::word_slow, words({"SLOW"}));
    shelf.set(Prop::cycle_mark, bicycle_mark());
}

}  // namespace sprawl::city
