#include <sprawl/core/hash.h>
#include <sprawl/ui/port.h>

namespace sprawl::ui {
namespace {

/// So that a frame need not allocate.
constexpr std::size_t kUsualCount = 32;

bool is_move(const Input* input) {
    const Pointer* pointer = std::get_if<Pointer>(input);
    return pointer != nullptr && pointer->action == Pointer::Action::move;
}

}  // namespace

Port::Port() {
    settings_.reserve(kUsualCount);
    commands_.reserve(kUsualCount);
    events_.reserve(kUsualCount);
}

void Port::set(std::string_view name, Value value) {
    const Name cut{name};
    const std::uint64_t key = hash_name(cut);
    const std::scoped_lock lock{mutex_};
    const auto [found, is_first] = settings_.try_emplace(key, Setting{{Message::Kind::value, cut}});
    Setting& setting = found->second;
    if (!is_first && setting.message.value == value) return;
    std::swap(setting.message.value, value);  // The old one is freed outside the lock.
    if (!std::exchange(setting.is_new, true)) new_settings_.push_back(key);
}

Result<> Port::add(Command command) {
    const std::scoped_lock lock{mutex_};
    if (!commands_.empty() && is_move(std::get_if<Input>(&command)) && is_move(std::get_if<Input>(&commands_.back())))
        commands_.pop_back();
    if (commands_.size() == kMostWaiting)
        return fail(ErrorCode::full, "the movie has not yet taken the last ", kMostWaiting, " actions and inputs");
    commands_.push_back(std::move(command));
    return {};
}

Result<> Port::invoke(std::string_view action, Value argument) {
    return add(Message{Message::Kind::action, Name{action}, std::move(argument)});
}

Result<> Port::input(const Input& input) { return add(input); }

void Port::take_values(Vector<Message>& values) {
    const std::scoped_lock lock{mutex_};
    for (const std::uint64_t key : new_settings_) {
        Setting& setting = settings_.find(key)->second;
        setting.is_new = false;
        values.push_back(setting.message);
    }
    new_settings_.clear();
}

void Port::take_commands(Vector<Command>& commands, std::size_t most) {
    const std::scoped_lock lock{mutex_};
    const auto end = commands_.begin() + std::ptrdiff_t(std::min(most, commands_.size()));
    std::move(commands_.begin(), end, std::back_inserter(commands));
    commands_.erase(commands_.begin(), end);
}

Result<> Port::send(Message event) {
    const std::scoped_lock lock{mutex_};
    if (events_.size() == kMostWaiting)
        return fail(ErrorCode::full, "the game has not yet taken the movie's last ", kMostWaiting, " events");
    events_.push_back(std::move(event));
    return {};
}

std::optional<Message> Port::next_event() {
    const std::scoped_lock lock{mutex_};
    if (events_.empty()) return std::nullopt;
    Message event = std::move(events_.front());
    events_.erase(events_.begin());
    return event;
}

}  // namespace sprawl::ui
