#include <sprawl/core/hash.h>
#include <sprawl/trace/log.h>
#include <sprawl/world/detail/budgets.h>
#include <sprawl/world/detail/residency.h>
#include <sprawl/world/detail/sector_selection.h>
#include <sprawl/world/streamer.h>

namespace sprawl::world {
namespace {

using detail::AttachResult;
namespace pools = memory::pools;

constexpr float kSectorLookAheadSeconds = 2.5f;
constexpr float kNodeLookAheadSeconds = 0.5f;
constexpr float kFastestMetresPerSecond = 250;
constexpr float kNodeKeepMarginMetres = 12;
/// Covers the rounding in a range test.
constexpr float kSlackErrorMetres = 0.01f;
constexpr std::size_t kNodesInAJob = 16384;

// The rest of each pool is for loads under way and for the library.
constexpr double kNodesShareOfStreaming = 0.6;
constexpr double kSectorsShareOfGeometry = 0.8;

constexpr float kShrinkFactor = 0.8f;
constexpr float kSmallestDistanceScale = 1.0f / 64;
constexpr float kGrowthFactor = 1.1f;
constexpr double kShareUsedToGrow = 0.6;
constexpr double kMetresBetweenGrowth = 50;

/// A sector whose nodes are to be tested in this update.
struct RangeTest {
    std::uint32_t sector;
    bool changed = false;
};

}  // namespace

struct Streamer::State {
    State(World& world, scene::Scene& scene, const scene::Limits& scene_limits)
        : sectors{world.manifest().sectors}, limits{scene_limits}, selection{sectors}, residency{world, scene} {
        tests.reserve(sectors.size());
        job_starts.reserve(sectors.size() + 1);
    }

    [[nodiscard]] float distance_scale() const { return observer.distance_scale * detail; }
    [[nodiscard]] float3 look_ahead(float seconds) const {
        return observer.velocity * (seconds / max(length(observer.velocity) / kFastestMetresPerSecond, 1.0f));
    }

    [[nodiscard]] detail::Demand capacity() const {
        return {.node_bytes = detail::share_of_budget(pools::streaming, kNodesShareOfStreaming),
                .geometry_bytes = detail::share_of_budget(pools::gpu_meshes, kSectorsShareOfGeometry),
                .geometries = static_cast<std::size_t>(limits.geometries * kSectorsShareOfGeometry)};
    }

    void move_to(const Observer& next) {
        const float3 old_look_ahead = look_ahead(kNodeLookAheadSeconds);
        const float3 step = offset_between(std::exchange(observer, next).position, next.position);
        travelled += max(length(step), length(step + look_ahead(kNodeLookAheadSeconds) - old_look_ahead));
    }

    /// Returns false if distances are already as short as they may be.
    bool shrink(std::string_view what_is_full) {
        if (!std::exchange(has_warned, true)) {
            trace::warn(what_is_full, " too small for all that is in range, so distant things are left out");
        }
        travelled_at_last_resize = travelled;
        if (distance_scale() <= kSmallestDistanceScale) return false;
        detail *= kShrinkFactor;
        return true;
    }

    void grow_if_there_is_room() {
        if (detail == 1 || travelled < travelled_at_last_resize + kMetresBetweenGrowth) return;
        const detail::NodeCounts& attached = residency.attached();
        if (attached.meshes > limits.instances * kShareUsedToGrow ||
            attached.lights > limits.lights * kShareUsedToGrow ||
            !selection.demand().fits(capacity(), kShareUsedToGrow)) {
            return;
        }
        travelled_at_last_resize = travelled;
        detail = min(detail * kGrowthFactor, 1.0f);
    }

    void select_sectors() {
        const float3 eye = offset_between({}, observer.position);
        Aabb region{eye, eye};
        region.grow(eye + look_ahead(kSectorLookAheadSeconds));
        do {
            selection.select(region, distance_scale());
        } while (!selection.demand().fits(capacity()) && shrink("the budget of 'streaming' or 'gpu_meshes' is"));

        residency.follow(selection.selected(), [&](std::uint32_t index) {
            // A node that was cooked to come in at 6 pixels is not missed until well inside its distance.
            const format::SectorInfo& sector = sectors[index];
            const float3 outside = max(max(sector.bounds.low - eye, eye - sector.bounds.high), 0.0f);
            return travelled + length(outside) - sector.streaming_distance * distance_scale() / 2;
        });
    }

    /// Lists the sectors in which a node may have come into range or left it, and shares them out among jobs.
    void plan_range_tests() {
        const bool is_rescaled = std::exchange(tested_scale, distance_scale()) != distance_scale();
        const std::span<const double> test_again_at = residency.test_again_at();
        tests.clear();
        job_starts.clear();
        std::size_t nodes_in_job = kNodesInAJob;
        for_each_bit(residency.active(), [&](std::uint32_t sector) {
            if (!is_rescaled && travelled < test_again_at[sector]) return;
            if (nodes_in_job >= kNodesInAJob) {
                job_starts.push_back(tests.size());
                nodes_in_job = 0;
            }
            nodes_in_job += sectors[sector].mesh_node_count + sectors[sector].light_node_count;
            tests.push_back({sector});
        });
        job_starts.push_back(tests.size());
    }

    void run_range_tests(std::size_t job) {
        const SphereQuery query{.look_ahead = look_ahead(kNodeLookAheadSeconds),
                                .distance_scale = distance_scale(),
                                .keep_margin = kNodeKeepMarginMetres};
        for (RangeTest& test : std::span{tests}.subspan(job_starts[job], job_starts[job + 1] - job_starts[job])) {
            const SphereResult result = residency.resident(test.sector)->test_ranges(observer.position, query);
            test.changed = result.changed;
            residency.test_again_at()[test.sector] = travelled + result.slack - kSlackErrorMetres;
        }
    }

    std::span<const format::SectorInfo> sectors;
    scene::Limits limits;
    detail::SectorSelection selection;
    detail::Residency residency;
    Budget budget;

    Observer observer;
    double travelled = 0;  ///< By whichever end of the look-ahead line moved more, in each update.
    float tested_scale = 0;
    Vector<RangeTest> tests{pools::streaming};
    Vector<std::size_t> job_starts{pools::streaming};  ///< Into `tests`, and last its size.

    float detail = 1;
    double travelled_at_last_resize = 0;
    bool has_warned = false;
};

Streamer::Streamer(World& world, scene::Scene& scene, const scene::Limits& limits)
    : state_{make_unique_in<State>(pools::streaming, world, scene, limits)} {
    scene.set_materials(world.manifest().materials);
}

Streamer::~Streamer() = default;

void Streamer::grant(const Budget& budget) {
    state_->budget = budget;
    state_->residency.transfers().forget_taken();
}

void Streamer::update(jobs::Builder& chain, const Observer& observer) {
    chain.add("streaming.sectors", [this, observer] {
        update_sectors(observer);
        update_nodes();
    });
    chain.add("streaming.attach", [this] { update_scene(); });
}

void Streamer::update_sectors(const Observer& observer) {
    state_->move_to(observer);
    state_->grow_if_there_is_room();
    state_->select_sectors();
    state_->residency.receive(state_->budget);
}

void Streamer::update_nodes() {
    state_->plan_range_tests();
    const std::size_t job_count = state_->job_starts.size() - 1;
    // Waking another worker costs more than one job's tests.
    if (job_count == 1) return state_->run_range_tests(0);
    jobs::Builder::children().parallel_for("streaming.nodes", job_count,
                                           [this](std::size_t job) { state_->run_range_tests(job); });
}

void Streamer::update_scene() {
    detail::Residency& residency = state_->residency;
    for (const RangeTest& test : state_->tests) {
        if (test.changed) residency.mark_changed(test.sector);
    }
    const AttachResult result = residency.update_scene(state_->budget);
    const bool is_full = residency.take_refusal() || result == AttachResult::scene_full;
    const bool has_shrunk = is_full && state_->shrink("the scene's limits are");

    if (residency.start_loads()) {
        progress_ = Progress::loading;
    } else {
        const bool is_done = residency.transfers().is_idle() && result != AttachResult::out_of_work && !has_shrunk;
        progress_ = is_done ? Progress::settled : Progress::needs_capture;
    }
}

void Streamer::clear() {
    state_->selection.select_none();
    state_->residency.follow(state_->selection.selected(), [](std::uint32_t) { return 0.0; });
    Budget unlimited{.nodes = ~0u};
    state_->residency.update_scene(unlimited);
    state_->residency.start_loads();  // Only empties the queue, where all is cancelled.
    state_->observer = {};
    state_->travelled = state_->travelled_at_last_resize = 0;
    state_->detail = 1;
    progress_ = Progress::needs_capture;
}

jobs::Counter Streamer::loads() const {
    jobs::Builder all{jobs::Priority::background};
    for (const auto& load : state_->residency.transfers().under_way()) all.wait_for(load.token.ready());
    return all.finish();
}

StreamingCounts Streamer::counts() const {
    StreamingCounts counts = state_->residency.counts();
    counts.attached_nodes = state_->residency.attached().meshes + state_->residency.attached().lights;
    counts.detail = state_->detail;
    return counts;
}

std::optional<SectorView> Streamer::sector(std::uint32_t index) const {
    const detail::ResidentSector* resident = state_->residency.resident(index);
    if (resident == nullptr) return std::nullopt;
    return SectorView{resident->nodes(), resident->attached()};
}

std::uint64_t Streamer::attached_hash() const {
    std::uint64_t hash = 0;
    for (std::uint32_t index = 0; index < state_->sectors.size(); ++index) {
        const std::optional<SectorView> view = sector(index);
        if (!view) continue;
        const std::uint32_t first_id = state_->sectors[index].first_node_id;
        for_each_bit(view->attached, [&](std::uint32_t node) { hash = hash_combine(hash, first_id + node); });
    }
    return hash;
}

}  // namespace sprawl::world
