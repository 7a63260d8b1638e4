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
    add_stroke(shape, {0, -2}, {0, goes_ahead ? 0.8 : 0}, 0.2, 0.2);
    if (goes_ahead) add_stroke(shape, {0, 0.8}, {0, 2.3}, 0.75, 0);
    if (!turns_left) return shape;
    const double z = goes_ahead ? -1.1 : -0.15;
    add_stroke(shape, {0.02, z}, {0.6, z + 0.6}, 0.25, 0.3);
    shape.add_flat({shape.local({0.5, z - 0.2}, 0), shape.local({0.5, z + 1.45}, 0), shape.local({1.15, z + 0.8}, 0)},
                   white());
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

Shape bicycle() {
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
    shelf.set(Prop::cycle_mark, bicycle());
}

}  // namespace sprawl::city
