#include <sprawl/core/hash.h>
#include <sprawl/effects/detail/nodes.h>
#include <sprawl/trace/log.h>

namespace sprawl::effects::detail {
namespace {

template <class Owner>
constexpr std::string_view kTypeName = std::is_same_v<Owner, Particles> ? "particles" : "decal";

/// One past the last, which is not valid, if the name is unknown.
template <class Enum>
Enum choice(const format::Properties& properties, std::string_view key, std::span<const std::string_view> names) {
    return Enum(std::ranges::find(names, properties.text(key).value_or("")) - names.begin());
}

float narrow(double number) { return float(clamp(number, -1e30, 1e30)); }

void read(const format::Properties& properties, std::string_view key, float& value) {
    if (const std::optional<double> number = properties.number(key)) value = narrow(*number);
}

void read(const format::Properties& properties, std::string_view key, float3& value) {
    const std::span<const double> lanes = properties.numbers(key).value_or(std::span<const double>{});
    if (lanes.size() == 3) value = {narrow(lanes[0]), narrow(lanes[1]), narrow(lanes[2])};
}

/// From its place and not its id, so that an edit elsewhere does not change it.
std::uint32_t seed_of(const format::DataNode& node) {
    const uint3 place{node.position.fixed};
    return std::uint32_t(hash_combine(hash_combine(place.x, place.y), place.z));
}

std::optional<EmitterId> add_to(Particles& particles, const world::NodeView& view) {
    const format::Properties& properties = view.properties;
    Emitter emitter{.effect = choice<format::Effect>(properties, "effect", format::kEffectNames),
                    .position = view.node.position,
                    .rotation = view.node.rotation,
                    .half_size = view.node.half_size,
                    .burst = std::uint32_t(clamp(properties.number("burst").value_or(1), 0.0, 1e6)),
                    .fall = properties.number("fall").transform(narrow),
                    .seed = seed_of(view.node)};
    read(properties, "rate", emitter.rate);
    read(properties, "lifetime", emitter.lifetime);
    read(properties, "velocity", emitter.velocity);
    read(properties, "colour", emitter.colour);
    read(properties, "particle_scale", emitter.particle_scale);
    return is_valid(emitter) ? particles.add(emitter, Timing::always) : std::nullopt;
}

std::optional<DecalId> add_to(Decals& decals, const world::NodeView& view) {
    const format::Properties& properties = view.properties;
    Decal decal{.material = choice<format::DecalMaterial>(properties, "material", format::kDecalMaterialNames),
                .position = view.node.position,
                .rotation = view.node.rotation,
                .half_size = view.node.half_size,
                .fade_angle = radians(narrow(properties.number("fade_angle").value_or(60))),
                .seed = seed_of(view.node)};
    read(properties, "colour", decal.colour);
    read(properties, "opacity", decal.opacity);
    return is_valid(decal) ? decals.add(decal, view.id) : std::nullopt;
}

}  // namespace

template <class Owner>
class Nodes<Owner>::Instance final : public world::NodeInstance {
public:
    Instance(Nodes& system, world::NodeView view) : system_{system}, view_{std::move(view)} {}

    void attach() override {
        id_ = add_to(system_.owner_, view_);
        if (id_ || std::exchange(system_.has_warned_, true)) return;
        trace::warn("the ", kTypeName<Owner>, " node ", view_.id,
                    " is left out: its properties are not valid, or too many are in range");
    }

    void detach() override {
        if (id_) system_.owner_.remove(*id_);
    }

private:
    Nodes& system_;
    world::NodeView view_;
    decltype(add_to(std::declval<Owner&>(), std::declval<world::NodeView>())) id_;
};

template <class Owner>
Nodes<Owner>::Nodes(world::Streamer& streamer, Owner& owner) : streamer_{streamer}, owner_{owner} {
    streamer_.set_node_type(kTypeName<Owner>, this);
}

template <class Owner>
Nodes<Owner>::~Nodes() {
    streamer_.set_node_type(kTypeName<Owner>, nullptr);
}

template <class Owner>
Unique<world::NodeInstance> Nodes<Owner>::create(world::NodeView node) {
    return make_unique_in<Instance>(memory::pools::streaming, *this, std::move(node));
}

template class Nodes<Particles>;
template class Nodes<Decals>;

}  // namespace sprawl::effects::detail
