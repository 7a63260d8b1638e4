#include <sprawl/cast/detail/poses.h>
#include <sprawl/cast/detail/prefetch.h>
#include <sprawl/core/hash.h>
#include <sprawl/memory/scratch.h>

namespace sprawl::cast::detail {
namespace {

using format::Role;

constexpr std::size_t kMostPerformers = 2560;
constexpr std::size_t kMostShared = 1024;
static_assert(kMostPerformers + kMostShared <= scene::kPosesInAFrame);
/// The rest are for shared poses, and for a game's own.
constexpr std::size_t kPerformersMatrices = scene::kJointsInAFrame * 2 / 3;
constexpr std::size_t kSharedMatrices = scene::kJointsInAFrame * 3 / 10;
constexpr std::uint64_t kUnusedFrames = 120;
constexpr std::size_t kBatch = 32;

constexpr std::array kRoutineSpeeds{0.0f, 1.35f, 4.2f, 0.0f};
constexpr float kUmbrellaSeconds = 0.35f;
constexpr float kFastestWithUmbrella = 2.3f;

}  // namespace

Poses::Poses(const Models& models, const Figures& figures, scene::Scene& scene)
    : cast_{models.cast()}, figures_{figures}, scene_{scene}, clips_{models.world().loader(), cast_} {
    std::size_t most_matrices = 1;
    for (const format::Rig& rig : cast_.rigs)
        most_matrices =
            std::max<std::size_t>(most_matrices, repertoires_.emplace_back(cast_, rig).skeleton.matrix_count());
    most_performers_ = std::min(kMostPerformers, kPerformersMatrices / most_matrices);
    shared_.resize(std::min(kMostShared, kSharedMatrices / most_matrices));
    for (SharedPose& shared : shared_) free_shared_.push_back(&shared);
    shared_by_key_.reserve(4 * shared_.size());
    tasks_.reserve(most_performers_ + shared_.size());
}

Look Poses::look_of(std::uint32_t seed) const {
    const std::uint64_t bits = hash_mix(seed);
    Look look{.body = seed == 0 ? 0 : std::uint32_t((bits >> 48) % cast_.bodies.size())};
    const format::Body& body = cast_.bodies[look.body];
    look.idle = seed == 0 ? 0
                          : std::uint32_t(bits >> 24 & 0xffffff) %
                                max(repertoire_of(look.body).clips_for(Role::idle).count, 1u);
    look.tint = body.tints.of(cast_.tints)[(bits >> 8 & 0xffff) % body.tints.count];
    look.scale = lerp(body.least_scale, body.most_scale, float(bits & 0xff) / 255);
    return look;
}

void Poses::begin(float seconds, bool is_raining) {
    ++frame_;
    clock_ += seconds_ = seconds;
    is_raining_ = is_raining;
    shared_count_ = 0;
    tasks_.clear();
    for (const Repertoire& repertoire : repertoires_) repertoire.want_essentials(clips_);
}

jobs::Counter Poses::load_clips() {
    clips_.start_loads();
    return clips_.loads();
}

animation::Inputs Poses::inputs_for(const Look& look, std::uint8_t signal, float signal_seconds, float speed) const {
    // Those who could share a pose keep one time, so they can pass to it and from it unseen.
    const double head_start = 1.7 * look.body + 4.3 * look.idle;
    return {signal, signal_seconds, speed, clock_ + head_start, look.idle};
}

bool Poses::holds_umbrella(const Performer& performer) const {
    return is_raining_ && cast_.bodies[performer.body].has_umbrella != 0 &&
           performer.inputs.signal == std::to_underlying(Activity::upright) &&
           performer.inputs.speed < kFastestWithUmbrella;
}

void Poses::restart(Performer& performer, const animation::Inputs& inputs, float phase) const {
    performer.inputs = inputs;
    performer.playback = repertoire_of(performer.body).machine().start(inputs, phase);
    performer.umbrella = holds_umbrella(performer) ? 1 : 0;
}

bool Poses::perform(Performer& performer, std::uint8_t level) {
    if (std::exchange(performer.level, level) != level) release(performer);
    if (!performer.pose) {
        if (const auto skin = figures_[cast_.bodies[performer.body].figures[level]])
            performer.pose = scene_.add_pose(*skin);
    }
    if (performer.pose) tasks_.push_back({&performer, scene_.queue_pose(*performer.pose)});
    return performer.pose.has_value();
}

void Poses::release(Performer& performer) {
    if (performer.pose) scene_.remove_geometry(*std::exchange(performer.pose, std::nullopt));
}

const Performer* Poses::share(const Look& look, std::uint8_t level, Routine routine, bool is_visible) {
    const auto key_for = [&](std::uint32_t idle) {
        return std::uint64_t{look.body} << 36 | std::uint64_t{idle} << 4 | level << 2 | std::to_underlying(routine);
    };
    Look shared_look = look;
    // The last poses are kept for one way of standing, so that a rig with thousands still has room for everyone.
    const bool has_plenty = free_shared_.size() > shared_.size() / 4;
    if (routine != Routine::standing || !is_visible || (!has_plenty && !shared_by_key_.contains(key_for(look.idle))))
        shared_look.idle = 0;
    const std::uint64_t key = key_for(shared_look.idle);
    auto found = shared_by_key_.find(key);
    if (found == shared_by_key_.end()) {
        if (free_shared_.empty()) return nullptr;
        found = shared_by_key_.emplace(key, free_shared_.back()).first;
        free_shared_.pop_back();
        *found->second = {{.body = look.body}, key};
    }
    SharedPose& shared = *found->second;
    shared.used_in = frame_;
    if (!shared.pose || (is_visible && shared.moved_in != frame_)) {
        const animation::Inputs inputs = inputs_for(shared_look, routine == Routine::driving ? kDriving : 0, 0,
                                                    kRoutineSpeeds[std::to_underlying(routine)]);
        if (!shared.pose) restart(shared, inputs, frac(0.382f * float(look.body)));
        shared.inputs = inputs;
        shared.moved_in = frame_;
        if (!perform(shared, level)) return nullptr;
        ++shared_count_;
    }
    return &shared;
}

void Poses::drop_unused() {
    const std::uint64_t grace = free_shared_.size() > shared_.size() / 4 ? kUnusedFrames : 0;
    for (SharedPose& shared : shared_) {
        if (shared.used_in == 0 || frame_ - shared.used_in <= grace) continue;
        release(shared);
        shared_by_key_.erase(shared.key);
        shared.used_in = 0;
        free_shared_.push_back(&shared);
    }
}

void Poses::clear() {
    free_shared_.clear();
    shared_by_key_.clear();
    for (SharedPose& shared : shared_) {
        release(shared);
        shared.used_in = 0;
        free_shared_.push_back(&shared);
    }
    clock_ = 0;
}

void Poses::compute(Performer& performer, std::span<float4x4> matrices) const {
    const Repertoire& repertoire = repertoire_of(performer.body);
    const animation::Skeleton& skeleton = repertoire.skeleton;
    prefetch(matrices.first(skeleton.matrix_count()));
    const animation::StateMachine machine = repertoire.machine();
    machine.advance(performer.playback, performer.inputs, seconds_);
    animation::Layers layers =
        machine.layers(performer.playback, performer.inputs, performer.level + 1 == format::kBodyLevels);
    for (animation::Layer& layer : layers) {
        if (clips_.find(layer.clip) == nullptr) layer.clip = cast_.rigs[cast_.bodies[performer.body].rig].clips.first;
    }

    memory::Scratch scratch;
    Vector<float4> pose(skeleton.rest.size(), boost::container::default_init, scratch);
    animation::evaluate(skeleton, layers, clips_, pose);
    performer.umbrella =
        saturate(performer.umbrella + (holds_umbrella(performer) ? seconds_ : -seconds_) / kUmbrellaSeconds);
    if (const format::Run umbrella = repertoire.clips_for(Role::umbrella);
        performer.umbrella > 0 && umbrella.count > 0) {
        if (const format::Clip* clip = clips_.find(umbrella.first))
            animation::overlay(*clip, 0, smoothstep(0.0f, 1.0f, performer.umbrella), pose);
    }
    animation::to_skinning(skeleton, pose, matrices.first(skeleton.matrix_count()));
}

void Poses::add_jobs(jobs::Builder& chain) {
    chain.parallel_for_batches("cast.pose", tasks_.size(), kBatch,
                               [this, matrices = scene_.queued_joints()](std::size_t begin, std::size_t end) {
                                   for (const auto& [performer, first] : std::span{tasks_}.subspan(begin, end - begin))
                                       compute(*performer, matrices.subspan(first));
                               });
}

}  // namespace sprawl::cast::detail
