#include <sprawl/core/hash.h>
#include <sprawl/ui/content.h>

namespace sprawl::ui {
namespace {

template <class T>
Shared<const T> share(T value) {
    return make_shared_in<T>(memory::pools::ui, std::move(value));
}

Content content_of(Path path, Paint paint) {
    Content content{.paint = std::move(paint), .bounds = path.bounds(), .shape_hash = path.hash()};
    content.path = share(std::move(path));
    return content;
}

}  // namespace

Shared<const Content> fill(Path path, Paint paint, FillRule rule) {
    Content content = content_of(std::move(path), std::move(paint));
    content.rule = rule;
    return share(std::move(content));
}

Shared<const Content> stroke(Path path, Paint paint, const Stroke& pen) {
    Content content = content_of(std::move(path), std::move(paint));
    content.stroke = pen;
    const auto mix_in = [&](float number) { content.shape_hash = hash_combine(content.shape_hash, asuint(number)); };
    for (const float number : {pen.width, float(pen.cap), float(pen.join), pen.miter_limit, pen.dash_offset})
        mix_in(number);
    std::ranges::for_each(pen.dashes, mix_in);

    constexpr float kSquareCorner = 1.5f;
    const float reach = pen.width / 2 * max(pen.join == Join::miter ? pen.miter_limit : 0.0f, kSquareCorner);
    if (!content.bounds.is_empty()) content.bounds = {content.bounds.low - reach, content.bounds.high + reach};
    return share(std::move(content));
}

Shared<const Content> lettering(TextLayout text, Paint paint) {
    const Box bounds = text.bounds;
    return share(Content{.text = share(std::move(text)), .paint = std::move(paint), .bounds = bounds});
}

Shared<const Content> image(Shared<const Bitmap> bitmap, const Box& box) {
    if (!bitmap || bitmap->pixels.empty()) return nullptr;
    const Affine placement = translation(box.low) * scaling((box.high - box.low) / float2(bitmap->size));
    return fill(rectangle(box), Picture{std::move(bitmap), placement});
}

Shared<const Content> repainted(const Content& content, Paint paint) {
    Content copy = content;
    copy.paint = std::move(paint);
    return share(std::move(copy));
}

}  // namespace sprawl::ui
