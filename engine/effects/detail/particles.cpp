#include <sprawl/effects/detail/particles.h>

#include <ranges>

namespace sprawl::effects::detail {
namespace {

/// Mesh particles that no view shows still cast shadows into one, so they move this often.
constexpr double kOffScreenSeconds = 0.13;
constexpr std::size_t kEmittersInAJob = 16;

template <class Task, class Output>
void write_particles(const Moment& moment, std::span<Task> tasks, Vector<Output>& outputs) {
    for (Task& task : tasks)
        task.count = task.row->source.write(moment, std::span{outputs}.subspan(task.first, task.count));
}

template <class Task, class Output>
void add_on_screen_jobs(const Moment& moment, Vector<Task>& tasks, Vector<Output>& outputs, jobs::Builder& chain) {
    for (std::size_t first = 0; first < tasks.size(); first += kEmittersInAJob) {
        const auto batch = std::span{tasks}.subspan(first, std::min(kEmittersInAJob, tasks.size() - first));
        chain.add_parallel("effects.on_screen",
                           [&moment, batch, &outputs] { write_particles(moment, batch, outputs); });
    }
}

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

void Particles::sort_out(const Moment& moment, bool of_meshes, Vector<Task>& on_screen) {
    on_screen.clear();
    const float streak = length(moment.camera_velocity) * kShutterSeconds;
    for (Row& row : table_.rows) {
        if (row.source.recipe().mesh.has_value() != of_meshes) continue;
        const Sphere bounds = row.source.bounds(moment);
        if (moment.shows(bounds.centre, bounds.radius + streak)) {
            on_screen.push_back({&row, length(bounds.centre)});
        } else if (of_meshes) {
            off_screen_.push_back({&row, length(bounds.centre)});
        }
    }
    std::uint32_t used = 0;
    const auto share_room = [&, room = of_meshes ? kMaxPieces : kMaxEmittedSprites](Vector<Task>& tasks) {
        std::ranges::sort(tasks, {}, [](const Task& task) { return std::pair{task.distance, task.row->id}; });
        for (Task& task : tasks) {
            task.first = used;
            task.count = min(task.row->source.most_alive(), room - used);
            used += task.count;
        }
    };
    share_room(on_screen);
    if (of_meshes) share_room(off_screen_);
}

void Particles::plan(const Moment& moment, jobs::Builder& chain) {
    if (moment.is_cut) clear();
    for (Row& row : table_.rows) {
        row.source.advance(moment);
        if (row.source.has_ended(moment)) pieces_.remove(row.placed);
    }
    table_.remove_if([&](const Row& row) { return row.source.has_ended(moment); });

    off_screen_.clear();
    sort_out(moment, true, on_screen_);
    // Those that are not due keep their room, so that kMaxPieces holds.
    const auto is_early = [&](const Task& task) {
        return task.count >= task.row->placed.size() && abs(moment.seconds - task.row->posed_at) < kOffScreenSeconds;
    };
    off_screen_.erase(std::remove_if(off_screen_.begin(), off_screen_.end(), is_early), off_screen_.end());
    add_on_screen_jobs(moment, on_screen_, poses_, chain);
    if (!off_screen_.empty())
        chain.add_parallel("effects.off_screen",
                           [this, &moment] { write_particles(moment, std::span{off_screen_}, poses_); });
}

void Particles::plan_sprites(const Moment& moment, Sprites& sprites, jobs::Builder& chain) {
    sort_out(moment, false, sprites.tasks_);
    add_on_screen_jobs(moment, sprites.tasks_, sprites.sprites_, chain);
}

void Particles::publish(const Moment& moment, const Sprites& sprites, Counts& counts) {
    counts.emitters_on_screen = std::uint32_t(on_screen_.size() + sprites.tasks_.size());
    counts.emitters_off_screen = std::uint32_t(table_.rows.size()) - counts.emitters_on_screen;
    for (const Vector<Task>* tasks : {&on_screen_, &off_screen_}) {
        for (const Task& task : std::views::reverse(*tasks)) {
            Row& row = *task.row;
            // While time stands still so does the scene, which lets a still picture settle.
            const bool is_new_time = std::exchange(row.posed_at, moment.seconds) != moment.seconds;
            if (!is_new_time && task.count == row.placed.size()) continue;
            pieces_.place(row.placed, *row.source.recipe().mesh, std::span{poses_}.subspan(task.first, task.count));
            counts.moved_pieces += std::uint32_t(row.placed.size());
        }
    }
}

void Particles::Sprites::publish(Vector<scene::Sprite>& sprites) const {
    for (const Task& task : std::views::reverse(tasks_))
        sprites.insert(sprites.end(), sprites_.data() + task.first, sprites_.data() + task.first + task.count);
}

}  // namespace sprawl::effects::detail
