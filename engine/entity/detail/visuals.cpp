#include <sprawl/entity/detail/visuals.h>
#include <sprawl/format/geometry.h>

namespace sprawl::entity::detail {
namespace {

using resource::LoadState;

/// In one step. Anything further is a jump, which is not shown as a flight.
constexpr float kLongestGlide = 4;
constexpr float kLargestScale = 1000;

struct DecodeMesh {
    Result<LoadedMesh> operator()(format::PartName name, memory::SharedBytes raw) const {
        const memory::SharedBytes bytes =
            SPRAWL_TRY(format::decode_library_mesh(raw.span(), name.index, *manifest, memory::pools::gameplay));
        return LoadedMesh{bytes, world::detail::find_texture_users(bytes.span(), *manifest)};
    }

    resource::Token<format::Manifest> manifest;
};

bool belongs(const Part& part, Detail level) { return !part.is_detail || level == Detail::near; }

}  // namespace

void Look::wait_for(jobs::Builder& chain, Detail level) const {
    for (std::size_t index = 0; index < shown.size(); ++index) {
        const Part& part = (*parts)[index];
        if (part.mesh != kNoMesh && belongs(part, level)) chain.wait_for(shown[index].mesh.ready());
    }
}

Result<> Look::check() const {
    for (std::size_t index = 0; index < shown.size(); ++index) {
        const Part& part = (*parts)[index];
        if (part.mesh != kNoMesh && !part.is_detail && shown[index].mesh.state() == LoadState::failed)
            return std::unexpected{shown[index].mesh.error()};
    }
    return {};
}

Visuals::Visuals(const Store& store, world::World* world, world::Streamer* streamer, scene::Scene* scene)
    : store_{store}, world_{world}, streamer_{streamer}, scene_{scene} {
    SPRAWL_CHECK(!scene || (world && streamer), "entities need a world and its streamer to be shown in a scene");
}

Visuals::~Visuals() {
    while (!looks_.empty()) remove(looks_.begin()->first);
}

Look Visuals::request(const Parts* parts, Detail first_level, resource::Priority priority) const {
    Look look{parts};
    if (!parts || !scene_) return look;
    look.shown.resize(parts->size());
    for (auto&& [part, shown] : std::views::zip(*parts, look.shown)) {
        if (part.mesh == kNoMesh) continue;
        shown.mesh = world_->loader().request({format::PartKind::mesh, part.mesh}, DecodeMesh{world_->manifest_token()},
                                              belongs(part, first_level) ? priority : resource::Priority::low);
    }
    return look;
}

void Visuals::add(EntityId id, Look look) {
    if (look.shown.empty()) return;
    look.before_last_step = look.after_last_step = *store_.find(id)->find<Transform>();
    looks_.emplace(id, std::move(look));
}

void Visuals::remove(EntityId id) {
    const auto found = looks_.find(id);
    if (found == looks_.end()) return;
    for (auto&& [part, shown] : std::views::zip(*found->second.parts, found->second.shown)) hide(part, shown);
    looks_.erase(found);
}

void Visuals::record_step() {
    for (auto& [id, look] : looks_)
        look.before_last_step = std::exchange(look.after_last_step, *store_.find(id)->find<Transform>());
}

Transform Visuals::place_now(const Look& look, const Transform& latest) const {
    const Transform& from = look.before_last_step;
    if (from == latest || length(offset_between(from.position, latest.position)) > kLongestGlide) return latest;
    const physics::Pose pose =
        physics::blend({from.position, from.rotation}, {latest.position, latest.rotation}, time_.blend);
    return {pose.position, pose.rotation};
}

void Visuals::show() {
    const double seconds = (double(time_.step) + time_.blend) * frame::kStep.count();
    for (auto& [id, look] : looks_) {
        const Location location = *store_.find(id);
        const Visual& visual = *location.find<Visual>();
        const bool is_shown = location.is_attached() && visual.is_shown && visual.scale > 0;
        const Transform place = place_now(look, *location.find<Transform>());
        const float scale = min(visual.scale, kLargestScale);
        const bool has_moved = std::pair{std::exchange(look.shown_at, place), std::exchange(look.shown_scale, scale)} !=
                               std::pair{place, scale};

        for (auto&& [part, shown] : std::views::zip(*look.parts, look.shown)) {
            if (!is_shown || !belongs(part, location.find<Lod>()->level)) {
                hide(part, shown);
                continue;
            }
            const Quat turn =
                place.rotation * Quat::from_axis_angle({0, 1, 0}, float(std::fmod(seconds * part.spin, 2 * kPi)));
            const Transform placed{translated(place.position, rotate(turn, part.position * scale)),
                                   turn * part.rotation};
            const bool is_stale = has_moved || part.spin != 0;
            if (part.mesh != kNoMesh && (is_stale || !shown.instance)) show_mesh(id, part, shown, placed, scale);

            if (part.light == float3{}) continue;
            const scene::PlacedLight light{
                placed.position, {.intensity = part.light, .range = part.range, .flags = format::kLightCastsNoShadow}};
            if (shown.light && is_stale) scene_->move_light(*shown.light, light);
            if (!shown.light) shown.light = scene_->add_light(light);
        }
    }
}

void Visuals::show_mesh(EntityId owner, const Part& part, Look::Shown& shown, const Transform& place, float scale) {
    if (shown.mesh.state() != LoadState::loaded || (!shown.instance && scene_->room_for_instances() == 0)) return;
    auto geometry = geometries_.find(part.mesh);
    if (geometry == geometries_.end()) {
        const std::optional<scene::GeometryId> id = scene_->add_geometry(shown.mesh->bytes);
        if (!id) return;
        for (const world::detail::TextureUser& user : shown.mesh->textures) streamer_->keep_texture(user.texture);
        geometry = geometries_.emplace(part.mesh, Geometry{*id}).first;
    }
    const scene::Instance instance{.geometry = geometry->second.id,
                                   .position = place.position,
                                   .rotation = place.rotation,
                                   .scale = part.scale * scale,
                                   .kind = format::SurfaceKind::prop,
                                   .tint = part.tint,
                                   .stable_id = instance_id_of(owner)};
    if (shown.instance) return scene_->move_instance(*shown.instance, instance);
    shown.instance = scene_->add_instance(instance);
    ++geometry->second.users;
}

void Visuals::hide(const Part& part, Look::Shown& shown) {
    if (const auto light = std::exchange(shown.light, {})) scene_->remove_light(*light);
    const auto instance = std::exchange(shown.instance, {});
    if (!instance) return;
    scene_->remove_instance(*instance);
    const auto geometry = geometries_.find(part.mesh);
    if (--geometry->second.users > 0) return;
    scene_->remove_geometry(geometry->second.id);
    geometries_.erase(geometry);
}

}  // namespace sprawl::entity::detail
