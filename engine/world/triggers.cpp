#include <sprawl/trace/log.h>
#include <sprawl/world/triggers.h>

#include <algorithm>

namespace sprawl::world {
namespace {

constexpr std::string_view kTypeName = "trigger";
constexpr std::size_t kUsualTriggers = 4096;
constexpr std::size_t kUsualEvents = 256;

}  // namespace

class Triggers::Instance final : public NodeInstance {
public:
    Instance(Triggers& system, NodeView node) : view{std::move(node)}, system_{system} {}

    void attach() override {
        index_ = system_.attached_.size();
        system_.attached_.push_back(this);
    }

    void detach() override {
        if (is_occupied) system_.left_by_detaching_.push_back({view, false});
        Instance* const last = system_.attached_.back();
        system_.attached_[last->index_ = index_] = last;
        system_.attached_.pop_back();
    }

    [[nodiscard]] bool holds(const Observer& observer) const {
        const format::DataNode& box = view.node;
        const float3 inside = rotate(conjugate(box.rotation), offset_between(box.position, observer.position));
        return max_lane(abs(inside) - box.half_size) <= 0;
    }

    NodeView view;
    bool is_occupied = false;

private:
    Triggers& system_;
    std::size_t index_ = 0;
};

Triggers::Triggers(Streamer& streamer) : streamer_{streamer} {
    attached_.reserve(kUsualTriggers);
    events_.reserve(kUsualEvents);
    left_by_detaching_.reserve(kUsualEvents);
    streamer_.set_node_type(kTypeName, this);
}

Triggers::~Triggers() { streamer_.set_node_type(kTypeName, nullptr); }

Unique<NodeInstance> Triggers::create(NodeView node) {
    return make_unique_in<Instance>(memory::pools::gameplay, *this, std::move(node));
}

void Triggers::update(std::span<const Observer> observers) {
    events_.clear();
    std::swap(events_, left_by_detaching_);
    for (Instance* trigger : attached_) {
        const bool is_occupied =
            std::ranges::any_of(observers, [&](const Observer& one) { return trigger->holds(one); });
        if (std::exchange(trigger->is_occupied, is_occupied) == is_occupied) continue;
        events_.push_back({trigger->view, is_occupied});
        if (is_occupied) run_actions(trigger->view.properties);
    }
}

void Triggers::run_actions(const format::Properties& properties) {
    for (const auto& [property, is_active] : {std::pair{"end_quest", false}, {"start_quest", true}}) {
        const std::optional<std::string_view> quest = properties.text(property);
        if (!quest) continue;
        if (const Result<> done = streamer_.set_quest(*quest, is_active); !done) trace::warn(done.error().message);
    }
}

}  // namespace sprawl::world
