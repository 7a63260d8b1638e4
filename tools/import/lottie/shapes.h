// The items of a shape layer, each by itself.
#pragma once

#include <sprawl/import/lottie/properties.h>
#include <sprawl/ui/content.h>

namespace sprawl::import::lottie {

/// A path, a rectangle, an ellipse or a star.
struct Figure {
    std::function<ui::Path(float frame)> at;
    bool is_still;
    std::size_t most_points;
};

/// A fill or a stroke, in a colour or a gradient.
struct Style {
    std::function<Shared<const ui::Content>(ui::Path path, float frame)> paint;
    bool is_still;  ///< Whatever its opacity does.
    ui::Track<float> opacity;
};

struct Trim {
    Trim(Reading& reading, const Json& item);
    void apply(std::span<ui::Path> paths, float frame) const;
    [[nodiscard]] bool is_still() const { return start.is_still() && end.is_still() && offset.is_still(); }

    ui::Track<float> start, end, offset;
    bool is_in_turn;  ///< The paths count as one long one.
};

/// Nothing if the item is of another type.
[[nodiscard]] std::optional<Figure> read_figure(Reading& reading, const Json& item);
[[nodiscard]] std::optional<Style> read_style(Reading& reading, const Json& item);

}  // namespace sprawl::import::lottie
