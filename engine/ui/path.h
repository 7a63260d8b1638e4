#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>
#include <sprawl/ui/affine.h>

#include <span>

namespace sprawl::ui {

/// A straight one has its handles at its ends.
struct Curve {
    float2 start, first_handle, second_handle, end;

    [[nodiscard]] bool is_straight() const { return first_handle == start && second_handle == end; }
    [[nodiscard]] float2 at(float share) const;
    /// The part between two values of at()'s parameter.
    [[nodiscard]] Curve between(float from, float to) const;
    [[nodiscard]] float length() const;
    /// The parameter at that share of its length.
    [[nodiscard]] float parameter_at(float share_of_length) const;
};

/// Outlines, each a run of cubic Bézier curves. A fill closes those that are open.
///
///     Path arrow;
///     arrow.move_to({0, -10}).line_to({8, 10}).line_to({-8, 10}).close();
class Path {
public:
    struct Contour {
        uint first = 0;  ///< Its start, which three points for each curve follow.
        uint curves = 0;
        bool is_closed = false;

        friend bool operator==(const Contour&, const Contour&) = default;
    };

    explicit Path(memory::Source& source = memory::pools::ui) : points_{source}, contours_{source} {}

    Path& move_to(float2 point);
    /// These go on from the last point, so move_to() comes first.
    Path& line_to(float2 point);
    Path& curve_to(float2 first_handle, float2 second_handle, float2 point);
    Path& close();
    Path& add(const Path& other, const Affine& map = {});

    [[nodiscard]] std::span<const Contour> contours() const { return {contours_.data(), contours_.size()}; }
    [[nodiscard]] Curve curve(const Contour& contour, uint index) const;
    [[nodiscard]] std::span<const float2> points() const { return {points_.data(), points_.size()}; }
    [[nodiscard]] float length() const;
    /// Round its points and handles.
    [[nodiscard]] Box bounds() const;
    [[nodiscard]] std::uint64_t hash() const;
    [[nodiscard]] Path reversed() const;

    /// Point by point. Paths of different builds do not blend: the first holds.
    friend Path mix(const Path& from, const Path& to, float share);

private:
    Vector<float2> points_;
    Vector<Contour> contours_;
};

/// The part between two shares of its length. Where `to` passes 1, it goes on from the start.
[[nodiscard]] Path trimmed(const Path& path, float from, float to);

// These run clockwise, and start where After Effects starts them: a trim or a dash shows it.

[[nodiscard]] Path rectangle(const Box& box, float corner_radius = 0);
[[nodiscard]] Path ellipse(float2 centre, float2 radii);

struct Star {
    float2 centre{};
    uint points = 5;
    float angle = 0;  ///< Of the first point, from straight up.
    float outer_radius = 1;
    std::optional<float> inner_radius{};  ///< A polygon has none.
    float outer_roundness = 0;            ///< From 0 to 1.
    float inner_roundness = 0;
};
[[nodiscard]] Path star(const Star& shape);

}  // namespace sprawl::ui
