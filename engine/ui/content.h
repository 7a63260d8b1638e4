#pragma once

#include <sprawl/ui/paint.h>
#include <sprawl/ui/text.h>

namespace sprawl::ui {

/// What an element draws: a path, filled or stroked, or text. It never changes, so elements and snapshots share it.
struct Content {
    Shared<const Path> path{};
    FillRule rule = FillRule::non_zero;
    std::optional<Stroke> stroke{};
    Shared<const TextLayout> text{};
    Paint paint{};

    Box bounds{};                  ///< Round all that it draws, loosely; of text, round its lines.
    std::uint64_t shape_hash = 0;  ///< Of the path and the stroke.
};

// Threads: any.
[[nodiscard]] Shared<const Content> fill(Path path, Paint paint, FillRule rule = FillRule::non_zero);
[[nodiscard]] Shared<const Content> stroke(Path path, Paint paint, const Stroke& pen);
[[nodiscard]] Shared<const Content> lettering(TextLayout text, Paint paint);
/// Stretched over the box. A null or empty bitmap gives null.
[[nodiscard]] Shared<const Content> image(Shared<const Bitmap> bitmap, const Box& box);
/// The same shape or text in another paint.
[[nodiscard]] Shared<const Content> repainted(const Content& content, Paint paint);

}  // namespace sprawl::ui
