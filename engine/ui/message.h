// What passes between a game and a movie.
#pragma once

#include <sprawl/core/text.h>
#include <sprawl/ui/paint.h>

namespace sprawl::ui {

/// Nothing, a flag, a number, a vector or colour, text or a picture.
class Value {
public:
    Value() = default;
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Value(Number number) : held_{double(number)} {}
    Value(float4 vector) : held_{vector} {}
    template <std::convertible_to<std::string_view> Words>
    Value(const Words& words) : held_{String{std::string_view{words}, memory::pools::ui}} {}
    Value(Picture picture) : held_{std::move(picture)} {}

    // Each gives zero, or nothing, if the value is of another kind. A flag is the number 0 or 1.
    [[nodiscard]] double number() const { return get<double>(); }
    [[nodiscard]] bool flag() const { return number() != 0; }
    [[nodiscard]] float4 vector() const { return get<float4>(); }
    [[nodiscard]] Picture picture() const { return get<Picture>(); }
    [[nodiscard]] std::string_view text() const {
        const String* words = std::get_if<String>(&held_);
        return words != nullptr ? std::string_view{words->data(), words->size()} : "";
    }
    [[nodiscard]] bool is_number() const { return std::holds_alternative<double>(held_); }

    friend bool operator==(const Value&, const Value&) = default;

private:
    template <class T>
    [[nodiscard]] T get() const {
        const T* held = std::get_if<T>(&held_);
        return held != nullptr ? *held : T{};
    }

    std::variant<std::monostate, double, float4, String, Picture> held_;
};

/// From a keyboard or a gamepad.
enum class Key : std::uint8_t { up, down, left, right, next, previous, accept, back };

struct Pointer {
    enum class Action : std::uint8_t { move, press, release };

    Action action = Action::move;
    float2 place{};  ///< In the movie's coordinates.
};

using Input = std::variant<Key, Pointer>;

/// Longer names are cut.
using Name = Text<63>;

struct Message {
    enum class Kind : std::uint8_t {
        value,    ///< The game has changed the value of that name.
        action,   ///< The game has invoked it, or the movie has sent it.
        focused,  ///< The button of that name has the focus now.
        pressed,  ///< It was accepted, or clicked. The value of a click is its place, with 1 in w.
        key,  ///< One that moved no focus. The name is that of the button that has the focus, and the value the Key.
    };

    Kind kind = Kind::action;
    Name name{};
    Value value{};

    [[nodiscard]] bool is(Kind of_kind, std::string_view named) const {
        return kind == of_kind && name.view() == named;
    }
    [[nodiscard]] bool is(Key key) const { return kind == Kind::key && value.number() == std::to_underlying(key); }
};

}  // namespace sprawl::ui
