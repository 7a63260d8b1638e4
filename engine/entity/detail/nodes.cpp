#include <sprawl/entity/detail/nodes.h>
#include <sprawl/entity/stored_value.h>
#include <sprawl/memory/scratch.h>
#include <sprawl/trace/log.h>

namespace sprawl::entity::detail {
namespace {

constexpr std::string_view kTypeName = "entity";
constexpr std::string_view kDataPrefix = "data.";

}  // namespace

class Nodes::Instance final : public world::NodeInstance {
public:
    Instance(Nodes& system, world::NodeView view) : system_{system}, view_{std::move(view)} {}

    void attach() override {
        const format::Properties& properties = view_.properties;
        memory::Scratch scratch;
        Vector<Setting> data{scratch};
        properties.for_each([&](const format::Property& property) {
            if (property.name.starts_with(kDataPrefix))
                data.emplace_back(property.name.substr(kDataPrefix.size()), value_of(property.value));
        });
        const std::optional<std::string_view> name = properties.text("name");
        const SpawnRequest request{.template_name = properties.text("template").value_or(""),
                                   .place = {view_.node.position, view_.node.rotation},
                                   .id = name ? entity_id(*name) : entity_id("node", view_.id + 1ull),
                                   .appearance = properties.text("appearance").value_or(""),
                                   .data = {data.data(), data.size()},
                                   .keeps_changes = true};
        token_ = system_.entities_.spawn(request);
        system_.awaited_.push_back({*token_, hash_name(request.template_name)});
    }

    void detach() override {
        if (token_->cancel()) return;
        if (const Result<EntityId> id = token_->result()) system_.entities_.despawn(*id);
    }

private:
    Nodes& system_;
    world::NodeView view_;
    std::optional<SpawnToken> token_;
};

Nodes::Nodes(Entities& entities, world::Streamer& streamer) : entities_{entities}, streamer_{streamer} { restart(); }
Nodes::~Nodes() { streamer_.set_node_type(kTypeName, nullptr); }

void Nodes::restart() { streamer_.set_node_type(kTypeName, this); }

Unique<world::NodeInstance> Nodes::create(world::NodeView node) {
    return make_unique_in<Instance>(memory::pools::gameplay, *this, std::move(node));
}

void Nodes::report_faults() {
    awaited_.remove_if([this](const Awaited& one) {
        if (!one.token.ready().is_done()) return false;
        const Result<EntityId> id = one.token.result();
        if (id || id.error().code == ErrorCode::cancelled || std::ranges::contains(reported_, one.template_hash))
            return true;
        reported_.push_back(one.template_hash);
        trace::warn("an entity node is left out: ", id.error().message);
        return true;
    });
}

}  // namespace sprawl::entity::detail
