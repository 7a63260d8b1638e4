#pragma once

#include <sprawl/ui/message.h>
#include <sprawl/ui/tree.h>

namespace sprawl::ui {

/// The elements that take input, and which of them has the focus. The pointer gives it to the button that it moves
/// over, the arrows to the nearest one that way, and `next` and `previous` to each in turn. A hidden one takes nothing.
/// Threads: as its Movie.
class Buttons {
public:
    explicit Buttons(const Tree& tree) : tree_{tree} {}

    /// Its shapes and those of its children can be clicked, clear ones too, but not where a mask hides them.
    void add(Element element, std::string_view name);

    /// None if no button has the focus.
    [[nodiscard]] Element focused() const;
    /// It sends no message.
    void focus(Element button) { focused_ = button; }

private:
    friend class Movie;

    struct Button {
        Element element;
        Name name;
    };

    /// Appends what the input brings about.
    void take(Key key, Vector<Message>& messages);
    void take(const Pointer& pointer, Vector<Message>& messages);
    void move_focus(Element button, Vector<Message>& messages);
    [[nodiscard]] Name name_of(Element button) const;
    [[nodiscard]] bool is_shown(Element element) const;
    [[nodiscard]] Element neighbour(float2 way) const;
    [[nodiscard]] Element in_turn(bool is_forward) const;

    const Tree& tree_;
    Vector<Button> buttons_{memory::pools::ui};
    Element focused_;
    Element held_;
};

}  // namespace sprawl::ui
