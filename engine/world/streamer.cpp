#include <sprawl/core/hash.h>
#include <sprawl/world/detail/budgets.h>
#include <sprawl/world/detail/detail_level.h>
#include <sprawl/world/detail/node_tests.h>
#include <sprawl/world/detail/sector_selection.h>
#include <sprawl/world/detail/texture_needs.h>
#include <sprawl/world/streamer.h>

namespace sprawl::world {
namespace {

using detail::AttachResult;
using detail::DistanceScales;
namespace pools = memory::pools;

constexpr float kSectorLookAheadSeconds = 2.5f;

// The rest of each pool is for loads under way and for the library.
constexpr double kNodesShareOfStreaming = 0.6;
constexpr double kSectorsShareOfGeometry = 0.7;

std::optional<std::uint32_t> index_of(std::span<const std::string_view> names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional{std::uint32_t(found - names.begin())};
}

}  // namespace

struct Streamer::State {
    State(World& world, scene::Scene& shown_in, const scene::Limits& scene_limits)
        : manifest{world.manifest()},
          scene{shown_in},
          limits{scene_limits},
          scales{manifest.node_types.size()},
          selection{manifest},
          residency{world, shown_in, scales},
          node_tests{manifest.sectors},
          texture_needs{manifest} {}

    [[nodiscard]] detail::Demand capacity() const {
        return {.node_bytes = detail::share_of_budget(pools::streaming, kNodesShareOfStreaming),
                .geometry_bytes = detail::share_of_budget(pools::gpu_meshes, kSectorsShareOfGeometry),
                .geometries = static_cast<std::size_t>(limits.geometries * kSectorsShareOfGeometry)};
    }

    bool shrink(std::string_view what_is_full) {
        return detail.shrink(what_is_full, asked_scale, node_tests.travelled());
    }

    void grow_if_there_is_room() {
        constexpr double kShare = detail::DetailLevel::kShareUsedToGrow;
        const detail::NodeCounts& attached = residency.attacher().attached();
        if (detail.may_grow(node_tests.travelled()) && attached.placements <= limits.instances * kShare &&
            attached.lights <= limits.lights * kShare && selection.demand().fits(capacity(), kShare)) {
            detail.grow(node_tests.travelled());
        }
    }

    /// A node that was cooked to come in at 6 pixels is not missed until well inside its distance.
    [[nodiscard]] double deadline_of(std::uint32_t index) const {
        const format::SectorInfo& sector = manifest.sectors[index];
        float nearest = std::numeric_limits<float>::max();
        for (const Observer& observer : observers) {
            nearest = min(nearest, distance_to(sector.bounds, offset_between({}, observer.position)));
        }
        return node_tests.travelled() + nearest -
               sector.streaming_distance * scales.overall() * (sector.has_proxy() ? 1.0f : 0.5f);
    }

    void select_sectors() {
        StaticVector<Aabb, kMaxObservers> regions;
        for (const Observer& observer : observers) {
            const float3 eye = offset_between({}, observer.position);
            regions.push_back({eye, eye});
            regions.back().grow(eye + detail::look_ahead(observer, kSectorLookAheadSeconds));
        }
        bool has_changed = false;
        do {
            scales.set_overall(asked_scale * detail.share());
            has_changed |= selection.select(regions, scales.largest());
        } while (!selection.demand().fits(capacity()) && shrink("the budget of 'streaming' or 'gpu_meshes' is"));
        scene.set_fade_scale(scales.overall());
        if (has_changed)
            residency.follow(selection.selected(), [this](std::uint32_t index) { return deadline_of(index); });
    }

    /// Returns whether every texture is on its way to the level that it needs.
    bool update_textures() {
        detail::TextureLevels& textures = residency.library().textures();
        if (!textures.has_users()) return true;
        const bool is_up_to_date = texture_needs.update(
            residency, observers, format::kReferenceFocalPixels * asked_scale, budget.time.has_value());
        textures.update();
        return is_up_to_date;
    }

    void complete_arrivals(bool is_settled) {
        for (std::size_t index = 0; index < observers.size(); ++index) {
            if (!arrivals[index]) continue;
            bool has_arrived = true;
            selection.needed_at(offset_between({}, observers[index].position)).for_each([&](std::uint32_t sector) {
                has_arrived = has_arrived && residency.is_complete(sector);
            });
            if (has_arrived || is_settled) arrivals[index].reset();
        }
    }

    const format::Manifest& manifest;
    scene::Scene& scene;
    scene::Limits limits;
    DistanceScales scales;
    detail::SectorSelection selection;
    detail::Residency residency;
    detail::NodeTests node_tests;
    detail::TextureNeeds texture_needs;
    detail::DetailLevel detail;

    Budget budget;
    StaticVector<Observer, kMaxObservers> observers;
    float asked_scale = 1;
    std::array<std::optional<jobs::Deferral>, kMaxObservers> arrivals;
};

Streamer::Streamer(World& world, scene::Scene& scene, const scene::Limits& limits)
    : state_{make_unique_in<State>(pools::streaming, world, scene, limits)} {
    scene.set_materials(world.manifest().materials);
}

Streamer::~Streamer() = default;

void Streamer::set_node_type(std::string_view name, NodeType* system) {
    if (const auto type = index_of(state_->manifest.node_types, name)) {
        state_->residency.attacher().set_node_type(*type, system);
    }
}

Result<> Streamer::scale_distances(std::string_view type, float scale) {
    SPRAWL_CHECK(scale >= 0 && std::isfinite(scale), "a distance multiplier is negative or not finite");
    if (const auto built_in = index_of(DistanceScales::kBuiltInTypes, type)) {
        state_->scales.set_type(*built_in, scale);
    } else if (const auto of_data = index_of(state_->manifest.node_types, type)) {
        state_->scales.set_type(DistanceScales::kBuiltInTypes.size() + *of_data, scale);
    } else {
        return fail(ErrorCode::not_found, "the world has no nodes of the type '", type, "'");
    }
    return {};
}

Result<> Streamer::set_quest(std::string_view name, bool is_active) {
    const std::optional<std::uint32_t> quest = index_of(state_->manifest.quests, name);
    if (!quest) return fail(ErrorCode::not_found, "the world has no quest '", name, "'");
    state_->selection.set_quest(*quest, is_active);
    return {};
}

void Streamer::set_hidden(const PlacedName& name, bool is_hidden) {
    state_->residency.attacher().set_hidden(name, is_hidden);
}

void Streamer::hold_mesh(std::uint32_t mesh) {
    SPRAWL_CHECK(mesh < state_->manifest.meshes.size(), "there is no such library mesh");
    state_->residency.library().use_meshes({&mesh, 1});
}

void Streamer::release_mesh(std::uint32_t mesh) { state_->residency.library().release_meshes({&mesh, 1}); }

std::optional<scene::GeometryId> Streamer::geometry_of(std::uint32_t mesh) const {
    return state_->residency.library().meshes()[mesh].id;
}

void Streamer::keep_texture(std::uint32_t index) { state_->residency.library().textures().keep(index); }

void Streamer::grant(const Budget& budget) {
    state_->budget = budget;
    state_->residency.transfers().forget_taken();
}

void Streamer::update(jobs::Builder& chain, std::span<const Observer> observers, float distance_scale) {
    SPRAWL_CHECK(observers.size() <= kMaxObservers, "there are too many observers");
    state_->observers.assign(observers.begin(), observers.end());
    state_->asked_scale = distance_scale;
    chain.add("streaming.sectors", [this] {
        update_sectors();
        update_nodes();
    });
    chain.add("streaming.attach", [this] { update_scene(); });
}

void Streamer::update_sectors() {
    state_->node_tests.move_to(state_->observers);
    state_->grow_if_there_is_room();
    state_->select_sectors();
    state_->residency.receive(state_->budget);
}

void Streamer::update_nodes() {
    const auto run = [&state = *state_](std::size_t job) {
        state.node_tests.run(job, state.residency.attacher(), state.scales);
    };
    const std::size_t job_count = state_->node_tests.plan(state_->residency, state_->scales);
    // Waking another worker costs more than one job's tests.
    if (job_count == 1) run(0);
    if (job_count > 1) jobs::Builder::children().parallel_for("streaming.nodes", job_count, run);
}

void Streamer::update_scene() {
    detail::Residency& residency = state_->residency;
    state_->node_tests.mark_changed(residency.attacher());
    const AttachResult result = residency.update_scene(state_->budget);
    const bool is_full = residency.take_refusal() || result == AttachResult::scene_full;
    const bool has_shrunk = is_full && state_->shrink("the scene's limits are");
    const bool knows_textures = state_->update_textures();

    if (residency.start_loads() || result == AttachResult::initialising) {
        progress_ = Progress::loading;
    } else {
        const bool is_done =
            residency.transfers().is_idle() && result != AttachResult::out_of_work && !has_shrunk && knows_textures;
        progress_ = is_done ? Progress::settled : Progress::needs_capture;
    }
    state_->complete_arrivals(progress_ == Progress::settled);
}

void Streamer::clear() {
    state_->selection.select_none();
    state_->residency.follow(state_->selection.selected(), [](std::uint32_t) { return 0.0; });
    Budget unlimited{.work = ~0u};
    state_->residency.update_scene(unlimited);
    state_->residency.start_loads();  // Only empties the queue, where all is cancelled.
    state_->node_tests.forget_observers();
    state_->detail.reset();
    progress_ = Progress::needs_capture;
}

jobs::Counter Streamer::arrival(std::size_t observer) {
    SPRAWL_CHECK(observer < kMaxObservers, "there is no such observer");
    std::optional<jobs::Deferral>& arrival = state_->arrivals[observer];
    if (!arrival) arrival.emplace();
    return arrival->counter();
}

jobs::Counter Streamer::loads() const {
    jobs::Builder all{jobs::Priority::background};
    for (const auto& load : state_->residency.transfers().under_way()) all.wait_for(load.token.ready());
    state_->residency.attacher().wait_for_initialising(all);
    return all.finish();
}

StreamingCounts Streamer::counts() const {
    StreamingCounts counts = state_->residency.counts();
    const detail::NodeCounts& attached = state_->residency.attacher().attached();
    counts.attached_nodes = attached.placements + attached.lights + attached.data_nodes;
    counts.detail = state_->detail.share();
    return counts;
}

std::optional<SectorView> Streamer::sector(std::uint32_t index) const {
    const detail::ResidentSector* resident = state_->residency.attacher().resident(index);
    if (resident == nullptr) return std::nullopt;
    return SectorView{resident->nodes(), resident->attached()};
}

SectorState Streamer::state_of(std::uint32_t index) const {
    const detail::Residency& residency = state_->residency;
    if (residency.has_failed(index)) return SectorState::failed;
    const std::optional<SectorView> view = sector(index);
    if (view && std::ranges::any_of(view->attached, std::identity{})) return SectorState::attached;
    if (residency.active().test(index)) return SectorState::loaded;
    return residency.is_selected(index) ? SectorState::loading : SectorState::absent;
}

bool Streamer::is_enabled(std::uint32_t sector) const { return state_->selection.is_enabled(sector); }

float Streamer::distance_scale_of(const format::Sector& sector, std::uint32_t node) const {
    return state_->asked_scale * state_->scales.of_type_alone(sector, node);
}

std::uint64_t Streamer::attached_hash() const {
    std::uint64_t hash = 0;
    for (std::uint32_t index = 0; index < state_->manifest.sectors.size(); ++index) {
        const std::optional<SectorView> view = sector(index);
        if (!view) continue;
        const std::uint32_t first_id = state_->manifest.sectors[index].first_node_id;
        for_each_bit(view->attached, [&](std::uint32_t node) { hash = hash_combine(hash, first_id + node); });
    }
    return hash;
}

}  // namespace sprawl::world
