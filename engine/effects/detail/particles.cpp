#include <sprawl/effects/detail/particles.h>

#include <ranges>

namespace sprawl::effects::detail {
namespace {

/// Mesh particles that no view shows still cast shadows into one, so they move this often.
constexpr double kOffScreenSeconds = 0.13;
constexpr std::size_t kEmittersInAJob = 16;

}  // namespace

Particles::Particles(const format::Manifest& manifest, scene::Scene& scene) : pieces_{manifest, scene} {
    on_screen_.reserve(kMaxEmitters);
    off_screen_.reserve(kMaxEmitters);
}

std::optional<EmitterId> Particles::add(const Emitter& emitter, Timing timing) {
    if (table_.is_full()) return std::nullopt;
    return table_.add({.source = {emitter, timing}});
}

Source* Particles::find(EmitterId id) {
    Row* const row = table_.find(id);
    return row != nullptr ? &row->source : nullptr;
}

void Particles::remove(EmitterId id) {
    if (Row* const row = table_.find(id)) pieces_.remove(row->placed);
    table_.remove(id);
}

void Particles::clear() {
    for (Row& row : table_.rows) {
        pieces_.remove(row.placed);
        row.posed_at = kNever;
    }
}

void Particles::sort_out(const Moment& moment) {
    if (moment.is_cut) clear();
    for (Row& row : table_.rows) {
        row.source.advance(moment);
        if (row.source.has_ended(moment)) pieces_.remove(row.placed);
    }
    table_.remove_if([&](const Row& row) { return row.source.has_ended(moment); });

    on_screen_.clear();
    off_screen_.clear();
    const float streak = length(moment.camera_velocity) * kShutterSeconds;
    for (Row& row : table_.rows) {
        const Sphere bounds = row.source.bounds(moment);
        if (moment.shows(bounds.centre, bounds.radius + streak)) {
            on_screen_.push_back({&row, length(bounds.centre)});
        } else if (row.source.recipe().mesh) {
            off_screen_.push_back({&row, length(bounds.centre)});
        }
    }
    for (Vector<Task>* tasks : {&on_screen_, &off_screen_}) {
        std::ranges::sort(*tasks, {}, [](const Task& task) { return std::pair{task.distance, task.row->id}; });
    }
}

void Particles::share_room(const Moment& moment) {
    std::uint32_t sprites = 0, poses = 0;
    for (Vector<Task>* tasks : {&on_screen_, &off_screen_}) {
        for (Task& task : *tasks) {
            const bool is_mesh = task.row->source.recipe().mesh.has_value();
            std::uint32_t& used = is_mesh ? poses : sprites;
            task.first = used;
            task.count = min(task.row->source.most_alive(), (is_mesh ? kMaxPieces : kMaxEmittedSprites) - used);
            used += task.count;
        }
    }
    // Those that are not due keep their room, so that kMaxPieces holds.
    const auto is_early = [&](const Task& task) {
        return task.count >= task.row->placed.size() && abs(moment.seconds - task.row->posed_at) < kOffScreenSeconds;
    };
    off_screen_.erase(std::remove_if(off_screen_.begin(), off_screen_.end(), is_early), off_screen_.end());
}

void Particles::run(const Moment& moment, std::span<Task> tasks) {
    for (Task& task : tasks) {
        const Source& source = task.row->source;
        task.count = source.recipe().mesh ? source.write(moment, std::span{poses_}.subspan(task.first, task.count))
                                          : source.write(moment, std::span{sprites_}.subspan(task.first, task.count));
    }
}

void Particles::plan(const Moment& moment, jobs::Builder& chain) {
    sort_out(moment);
    share_room(moment);
    for (std::size_t first = 0; first < on_screen_.size(); first += kEmittersInAJob) {
        const auto batch = std::span{on_screen_}.subspan(first, std::min(kEmittersInAJob, on_screen_.size() - first));
        chain.add_parallel("effects.on_screen", [this, &moment, batch] { run(moment, batch); });
    }
    if (!off_screen_.empty()) chain.add_parallel("effects.off_screen", [this, &moment] { run(moment, off_screen_); });
}

void Particles::publish(const Moment& moment, Vector<scene::Sprite>& sprites, Counts& counts) {
    counts.emitters_on_screen = std::uint32_t(on_screen_.size());
    counts.emitters_off_screen = std::uint32_t(table_.rows.size() - on_screen_.size());
    for (const Vector<Task>* tasks : {&on_screen_, &off_screen_}) {
        for (const Task& task : std::views::reverse(*tasks)) {
            Row& row = *task.row;
            if (const std::optional<PieceMesh> mesh = row.source.recipe().mesh) {
                // While time stands still so does the scene, which lets a still picture settle.
                const bool is_new_time = std::exchange(row.posed_at, moment.seconds) != moment.seconds;
                if (!is_new_time && task.count == row.placed.size()) continue;
                pieces_.place(row.placed, *mesh, std::span{poses_}.subspan(task.first, task.count));
                counts.moved_pieces += std::uint32_t(row.placed.size());
            } else {
                sprites.insert(sprites.end(), sprites_.data() + task.first, sprites_.data() + task.first + task.count);
            }
        }
    }
}

}  // namespace sprawl::effects::detail
