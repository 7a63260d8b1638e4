#include <sprawl/resource/detail/dependency_graph.h>

#include <algorithm>

// An entry owns those that it waits for, so none that a walk meets can be dying, and none dies under the lock.

namespace sprawl::resource::detail {

bool DependencyGraph::add(Entry& dependent, const Shared<Entry>& needed) {
    const std::scoped_lock lock{mutex_};
    ++searches_;
    if (reaches(*needed, dependent)) return false;
    dependent.awaited_.push_back(needed);
    hurry_locked(*needed, dependent.load_->priority);
    return true;
}

bool DependencyGraph::reaches(Entry& from, const Entry& target) {
    if (&from == &target) return true;
    if (std::exchange(from.last_search_, searches_) == searches_) return false;
    return std::ranges::any_of(from.awaited_, [&](const Shared<Entry>& next) { return reaches(*next, target); });
}

void DependencyGraph::hurry(Entry& entry, Priority priority) {
    if (entry.has_finished() || entry.load_->priority <= priority) return;
    const std::scoped_lock lock{mutex_};
    hurry_locked(entry, priority);
}

void DependencyGraph::hurry_locked(Entry& entry, Priority priority) {
    if (entry.has_finished() || entry.load_->priority <= priority) return;
    entry.load_->priority = priority;
    queue_.hurry(*entry.load_);
    for (const Shared<Entry>& needed : entry.awaited_) hurry_locked(*needed, priority);
}

Vector<Shared<Entry>> DependencyGraph::release(Entry& dependent) {
    const std::scoped_lock lock{mutex_};
    return std::move(dependent.awaited_);
}

}  // namespace sprawl::resource::detail
