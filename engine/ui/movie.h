#pragma once

#include <sprawl/jobs/script.h>
#include <sprawl/ui/buttons.h>
#include <sprawl/ui/display.h>
#include <sprawl/ui/port.h>
#include <sprawl/ui/timeline.h>

namespace sprawl::ui {

namespace detail {
class Logic;
}

struct MovieOptions {
    float2 size{};
    Fonts fonts{};
    Pacing pacing = Pacing::independent;
};

/// A tree of shapes, text and pictures, with its timeline, its buttons and its logic. No change shows until advance()
/// or capture() has taken a snapshot.
///
///     Movie movie{{.size = {400, 100}, .fonts = Fonts::standard()}};
///     movie.tree().set_transform(movie.add_text(kRoot, "speed", {.size = 48}, rgb(0xffffff)), translation({20, 70}));
///     movie.port().set("speed", 140);
///     movie.advance(1.0 / 60);
///     scene.draw(movie.display().next_capture(), viewport);  // On the render side.
///
/// Threads: one job or thread at a time, beside any number of other movies. The port and the display have their own
/// rules. Destroying it does not wait for the render side.
class Movie {
public:
    explicit Movie(const MovieOptions& options);
    Movie(const Movie&) = delete;
    ~Movie();

    [[nodiscard]] Tree& tree() { return tree_; }
    [[nodiscard]] Timeline& timeline() { return timeline_; }
    [[nodiscard]] Buttons& buttons() { return buttons_; }
    [[nodiscard]] Port& port() { return port_; }
    [[nodiscard]] Display display() const { return Display{handover_}; }
    [[nodiscard]] const Fonts& fonts() const { return fonts_; }
    [[nodiscard]] float2 size() const { return size_; }
    void set_size(float2 size) { size_ = size; }

    /// An element that shows the value of that name: text as it is, and a number in its shortest form.
    Element add_text(Element parent, std::string_view name, const TextStyle& style, Paint paint);
    /// Calls `show(tree, value)` whenever the game changes that value, before the logic runs.
    template <std::invocable<Tree&, const Value&> Function>
    void bind(std::string_view name, Function show) {
        add_binding(name, detail::hold<void, Tree&, const Value&>(std::move(show)));
    }
    /// As of the last advance. Empty if it was never set.
    [[nodiscard]] const Value& value(std::string_view name) const;

    /// Starts a micro-thread that runs only inside advance(), on its thread, until it ends or the movie does. Its
    /// next_frame() and delay() go by the movie's time. One that fails is logged.
    void start(jobs::Script<> logic);
    /// For one script at a time to await. From the first call on, actions and input wait for the logic to take them.
    [[nodiscard]] jobs::Script<Message> next_message();
    /// To Port::next_event(). Fails with `full` while the game is too far behind.
    [[nodiscard]] Result<> send(std::string_view event, Value value = {});

    /// Takes input, values and actions, runs the logic, moves the timeline on and captures. In lock-step it does
    /// nothing and gives false until ready().
    bool advance(double seconds);
    /// Takes a snapshot now, with the clips where they stand. It replaces one that the render side has not yet taken.
    void capture();
    /// In lock-step, done once the render side has taken the last snapshot. Otherwise done.
    [[nodiscard]] jobs::Counter ready() const;

private:
    using Binding = Unique<const detail::Call<void, Tree&, const Value&>>;
    struct Named {
        Value value;
        Vector<Binding> bindings{memory::pools::ui};
    };

    void add_binding(std::string_view name, Binding binding);
    void take_values();
    void take_commands();
    bool obey_next_command();
    void publish();

    float2 size_;
    Fonts fonts_;
    Pacing pacing_;
    Tree tree_;
    Timeline timeline_;
    Buttons buttons_{tree_};
    Port port_;
    HashMap<std::uint64_t, Named> values_{memory::pools::ui};
    Vector<Message> inbox_{memory::pools::ui};
    Vector<Port::Command> commands_{memory::pools::ui};
    std::size_t obeyed_ = 0;
    bool is_listening_ = false;
    Shared<detail::Handover> handover_;
    std::uint64_t frame_ = 0;
    float2 captured_size_{};
    Unique<detail::Logic> logic_;  ///< Last, so that it ends first.
};

}  // namespace sprawl::ui
