#include <sprawl/core/hash.h>
#include <sprawl/memory/scratch.h>
#include <sprawl/trace/profiler.h>
#include <sprawl/ui/detail/handover.h>
#include <sprawl/ui/detail/logic.h>
#include <sprawl/ui/movie.h>

namespace sprawl::ui {

Movie::Movie(const MovieOptions& options)
    : size_{options.size},
      fonts_{options.fonts},
      pacing_{options.pacing},
      handover_{make_shared_in<detail::Handover>(memory::pools::ui, options.pacing)} {}

Movie::~Movie() { handover_->close(); }

Element Movie::add_text(Element parent, std::string_view name, const TextStyle& style, Paint paint) {
    const Element element = tree_.add(parent, lettering({}, std::move(paint)), name);
    bind(name, [this, element, style](Tree& tree, const Value& value) {
        const Content* old = tree[element].content.get();
        if (old == nullptr) return;
        const Text<31> digits{value.number()};
        tree.set_content(element,
                         lettering(lay_out(value.is_number() ? digits : value.text(), style, fonts_), old->paint));
    });
    return element;
}

void Movie::add_binding(std::string_view name, Binding binding) {
    Named& named = values_[hash_name(Name{name})];
    if (named.value != Value{}) (*binding)(tree_, named.value);
    named.bindings.push_back(std::move(binding));
}

const Value& Movie::value(std::string_view name) const {
    [[clang::no_destroy]] static const Value kNothing;
    const auto found = values_.find(hash_name(Name{name}));
    return found == values_.end() ? kNothing : found->second.value;
}

void Movie::start(jobs::Script<> logic) {
    if (!logic_) logic_ = make_unique_in<detail::Logic>(memory::pools::ui);
    logic_->start(std::move(logic));
}

jobs::Script<Message> Movie::next_message() {
    is_listening_ = true;
    while (inbox_.empty()) {
        if (!obey_next_command()) co_await jobs::next_frame();
    }
    Message message = std::move(inbox_.front());
    inbox_.erase(inbox_.begin());
    co_return message;
}

Result<> Movie::send(std::string_view event, Value value) {
    return port_.send({Message::Kind::action, Name{event}, std::move(value)});
}

void Movie::take_values() {
    memory::Scratch scratch;
    Vector<Message> changes{scratch};
    port_.take_values(changes);
    for (Message& change : changes) values_[hash_name(change.name)].value = change.value;
    for (Message& change : changes) {
        for (const Binding& show : values_[hash_name(change.name)].bindings) (*show)(tree_, change.value);
        // Logic that has fallen behind hears only of the last change.
        boost::container::erase_if(inbox_,
                                   [&](const Message& old) { return old.is(Message::Kind::value, change.name); });
        inbox_.push_back(std::move(change));
    }
}

void Movie::take_commands() {
    const auto unread =
        std::ranges::count_if(inbox_, [](const Message& one) { return one.kind != Message::Kind::value; });
    commands_.clear();
    obeyed_ = 0;
    port_.take_commands(commands_, Port::kMostWaiting - std::min<std::size_t>(unread, Port::kMostWaiting));
}

bool Movie::obey_next_command() {
    if (obeyed_ == commands_.size()) return false;
    Port::Command& command = commands_[obeyed_++];
    if (Message* action = std::get_if<Message>(&command)) {
        timeline_.play_label(action->name);
        inbox_.push_back(std::move(*action));
    } else {
        std::visit([&](const auto& input) { buttons_.take(input, inbox_); }, *std::get_if<Input>(&command));
    }
    return true;
}

bool Movie::advance(double seconds) {
    if (!ready().is_done()) return false;
    const trace::Zone zone{"ui.advance"};
    timeline_.move_playheads(seconds);
    take_values();
    take_commands();
    // Logic that is listening takes them one by one, so that each input meets what the last has brought about.
    if (logic_) logic_->run(seconds);
    while (obey_next_command()) {
    }
    if (!is_listening_) inbox_.clear();
    ++frame_;
    timeline_.apply(tree_);
    if (pacing_ == Pacing::lock_step || tree_.has_changed() || size_ != captured_size_) publish();
    return true;
}

void Movie::capture() {
    timeline_.apply(tree_);
    publish();
}

void Movie::publish() { handover_->publish({frame_, captured_size_ = size_, tree_.capture()}); }

jobs::Counter Movie::ready() const { return handover_->taken(); }

}  // namespace sprawl::ui
