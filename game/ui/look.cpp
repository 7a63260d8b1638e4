#include <sprawl/game/ui/look.h>

namespace sprawl::game {

using namespace ui;

float2 screen_size_for(float2 pixels) { return pixels / min_lane(pixels / kLeastScreen); }

Shared<Movie> make_overlay(const Fonts& fonts) {
    auto movie = make_shared_in<Movie>(memory::pools::ui, MovieOptions{kLeastScreen, fonts});
    movie->bind(app::kPictureSize,
                [&self = *movie](Tree&, const Value& pixels) { self.set_size(screen_size_for(pixels.vector().xy)); });
    return movie;
}

Element add_anchor(Movie& overlay, Element parent, float2 share, float2 offset) {
    const Element anchor = overlay.tree().add(parent);
    overlay.bind(app::kPictureSize, [=](Tree& tree, const Value& pixels) {
        tree.set_transform(anchor, translation(share * screen_size_for(pixels.vector().xy) + offset));
    });
    return anchor;
}

Element add_at(Tree& tree, Element parent, float2 place, Shared<const Content> content) {
    const Element element = tree.add(parent, std::move(content));
    tree.set_transform(element, translation(place));
    return element;
}

Element add_label(Movie& movie, Element parent, float2 place, std::string_view words, const TextStyle& style,
                  Paint paint) {
    return add_at(movie.tree(), parent, place, lettering(lay_out(words, style, movie.fonts()), std::move(paint)));
}

Element add_reading(Movie& movie, Element parent, float2 place, std::string_view name, const TextStyle& style,
                    Paint paint) {
    const Element text = movie.add_text(parent, name, style, std::move(paint));
    movie.tree().set_transform(text, translation(place));
    return text;
}

Path plate(const Box& box, float cut) {
    const auto [low, high] = box;
    return polygon({{low.x + cut, low.y},
                    {high.x, low.y},
                    {high.x, high.y - cut},
                    {high.x - cut, high.y},
                    {low.x, high.y},
                    {low.x, low.y + cut}});
}

Path polygon(std::initializer_list<float2> corners) {
    Path path;
    for (const float2& corner : corners) &corner == corners.begin() ? path.move_to(corner) : path.line_to(corner);
    path.close();
    return path;
}

Gradient ramp(float2 from, float2 to, std::initializer_list<Stop> stops) {
    return {Gradient::Shape::linear, from, to, stops};
}

Gradient glow(float2 centre, float radius, std::initializer_list<Stop> stops) {
    return {Gradient::Shape::radial, centre, centre + float2(radius, 0), stops};
}

}  // namespace sprawl::game
