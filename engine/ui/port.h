#pragma once

#include <sprawl/core/result.h>
#include <sprawl/ui/message.h>

#include <mutex>

namespace sprawl::ui {

/// The game's way to a movie, and the movie's way back. What the game sends takes effect at the next advance: first the
/// values, then actions and input in the order in which they came.
/// Threads: any, at any time. No call waits for an advance.
class Port {
public:
    /// Of actions and inputs that wait for the movie, and of events that wait for the game.
    static constexpr std::size_t kMostWaiting = 256;

    Port();

    /// Only the last value of each name is kept, so this cannot fill up.
    void set(std::string_view name, Value value);
    /// These two fail with `full` while the movie is too far behind. Moves of the pointer take one place between them.
    [[nodiscard]] Result<> invoke(std::string_view action, Value argument = {});
    [[nodiscard]] Result<> input(const Input& input);

    /// The oldest that the movie has sent.
    [[nodiscard]] std::optional<Message> next_event();

private:
    friend class Movie;
    using Command = std::variant<Message, Input>;

    struct Setting {
        Message message;
        bool is_new = false;
    };

    [[nodiscard]] Result<> add(Command command);
    [[nodiscard]] Result<> send(Message event);
    /// Each appends to its list.
    void take_values(Vector<Message>& values);
    void take_commands(Vector<Command>& commands, std::size_t most);

    std::mutex mutex_;
    HashMap<std::uint64_t, Setting> settings_{memory::pools::ui};
    Vector<std::uint64_t> new_settings_{memory::pools::ui};
    Vector<Command> commands_{memory::pools::ui};
    Vector<Message> events_{memory::pools::ui};
};

}  // namespace sprawl::ui
