#include <sprawl/memory/scratch.h>
#include <sprawl/ui/buttons.h>
#include <sprawl/ui/detail/mesh.h>

namespace sprawl::ui {
namespace {

bool covers(const Content& content, float2 point) {
    if (!content.bounds.holds(point)) return false;
    if (!content.path) return true;
    memory::Scratch scratch;
    detail::Mesh mesh{scratch};
    constexpr float kPixelsAcross = 256;
    detail::add_mesh(mesh, content, kPixelsAcross / max_lane(content.bounds.high - content.bounds.low));
    int winding = 0;
    for (const auto& [from, to] : mesh) {
        if ((from.y <= point.y) == (to.y <= point.y)) continue;
        if (lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y)) < point.x) winding += to.y > from.y ? 1 : -1;
    }
    return content.rule == FillRule::even_odd ? winding % 2 != 0 : winding != 0;
}

struct Hit {
    bool is_covered = false;
    Element button;  ///< The topmost there. What is no button does not shield it.
};

Hit hit_of(const Tree& tree, Element element, float2 outer_point, const auto& is_button) {
    const Node& node = tree[element];
    const float2 point = inverse(node.transform).apply(outer_point);
    Hit hit{node.content && covers(*node.content, point), {}};
    for (Element child = tree.at(node.first_child); child; child = tree.at(tree[child].next_sibling)) {
        if (!tree[child].is_visible) continue;
        const Hit inner = hit_of(tree, child, point, is_button);
        const Blend blend = tree[child].blend;
        const bool erases = blend == Blend::keep_inside ? !inner.is_covered
                                                        : blend != Blend::over && inner.is_covered && hit.is_covered;
        if (erases) {
            hit = {};
        } else if (inner.is_covered && (blend == Blend::over || blend == Blend::keep_either)) {
            hit = {true, inner.button ? inner.button : hit.button};
        }
    }
    if (hit.is_covered && !hit.button && is_button(element)) hit.button = element;
    return hit;
}

}  // namespace

void Buttons::add(Element element, std::string_view name) {
    boost::container::erase_if(buttons_,
                               [&](const Button& old) { return old.element == element || !tree_.has(old.element); });
    buttons_.push_back({element, Name{name}});
}

bool Buttons::is_shown(Element element) const {
    return tree_[element].is_visible && (element == kRoot || is_shown(tree_.parent_of(element)));
}

Element Buttons::focused() const { return is_shown(focused_) ? focused_ : Element{}; }

Name Buttons::name_of(Element button) const {
    const auto found = std::ranges::find(buttons_, button, &Button::element);
    return found == buttons_.end() ? Name{} : found->name;
}

void Buttons::move_focus(Element button, Vector<Message>& messages) {
    if (std::exchange(focused_, button) != button) messages.push_back({Message::Kind::focused, name_of(button)});
}

Element Buttons::in_turn(bool is_forward) const {
    const std::size_t count = buttons_.size();
    std::size_t index = std::ranges::find(buttons_, focused(), &Button::element) - buttons_.begin();
    if (index == count && is_forward) --index;
    for (std::size_t tried = 0; tried < count; ++tried) {
        index = (index + (is_forward ? 1 : count - 1)) % count;
        if (is_shown(buttons_[index].element)) return buttons_[index].element;
    }
    return {};
}

Element Buttons::neighbour(float2 way) const {
    constexpr float kCostOfSideways = 2;
    const float2 here = tree_.bounds_of(focused_).centre();
    Element best;
    float least_cost = __FLT_MAX__;
    for (const Button& button : buttons_) {
        if (!is_shown(button.element)) continue;
        const float2 step = tree_.bounds_of(button.element).centre() - here;
        const float ahead = dot(step, way), sideways = length(step - way * ahead);
        const float cost = ahead + kCostOfSideways * sideways;
        if (ahead <= sideways / kCostOfSideways || cost >= least_cost) continue;
        least_cost = cost;
        best = button.element;
    }
    return best;
}

void Buttons::take(Key key, Vector<Message>& messages) {
    constexpr std::array<float2, 4> kWays{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
    if (key == Key::accept && focused()) return messages.push_back({Message::Kind::pressed, name_of(focused_)});
    Element next;
    if (key == Key::next || key == Key::previous) {
        next = in_turn(key == Key::next);
    } else if (std::to_underlying(key) < kWays.size()) {
        next = focused() ? neighbour(kWays[std::to_underlying(key)]) : in_turn(true);
    }
    if (next) return move_focus(next, messages);
    messages.push_back({Message::Kind::key, name_of(focused()), std::to_underlying(key)});
}

void Buttons::take(const Pointer& pointer, Vector<Message>& messages) {
    if (buttons_.empty() || !is_shown(kRoot)) return;
    const Element button = hit_of(tree_, kRoot, pointer.place, [&](Element element) {
                               return std::ranges::contains(buttons_, element, &Button::element);
                           }).button;
    if (button) move_focus(button, messages);
    if (pointer.action == Pointer::Action::press) held_ = button;
    if (pointer.action == Pointer::Action::release && std::exchange(held_, {}) == button && button)
        messages.push_back({Message::Kind::pressed, name_of(button), float4(pointer.place, 0, 1)});
}

}  // namespace sprawl::ui
