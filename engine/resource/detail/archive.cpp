#include <sprawl/jobs/builder.h>
#include <sprawl/memory/threads.h>
#include <sprawl/resource/dependencies.h>
#include <sprawl/resource/detail/archive.h>

// A load lets go of its entry before it completes the counter, so that whoever then drops the last token frees it.

namespace sprawl::resource::detail {

using memory::SharedBytes;
using memory::pools::resources;

Archive::Archive(String path, format::PartTable table)
    : path_{std::move(path)},
      table_{std::move(table)},
      registry_{make_shared_in<Registry>(memory::pools::archives, table_.parts.size())} {}

Shared<Entry> Archive::find_or_start(const Request& request, Priority priority) {
    const format::Part* part = table_.find(request.name);
    if (part == nullptr) return failed_entry(request, fail(ErrorCode::not_found, "there is no such part").error());
    const auto index = static_cast<std::uint32_t>(part - table_.parts.data());

    Shared<Entry> listed = registry_->find(index, request.type);
    if (!listed) {
        const Shared<Entry> fresh = request.make_entry();
        const auto load = make_shared_in<Load>(resources, fresh, *part, index, priority);
        listed = registry_->add(fresh, request.type, load);
        if (listed == fresh && !queue_.push(load)) {
            set_failed(*fresh, request.name, request.name, fail(ErrorCode::cancelled, "the file was closed").error());
            load->finished.complete();
        }
    }
    graph_.hurry(*listed, priority);
    return listed;
}

Shared<Entry> Archive::add_dependency(Entry& dependent, const Request& request) {
    Shared<Entry> needed = find_or_start(request, dependent.load_->priority);
    if (graph_.add(dependent, needed)) return needed;
    const format::PartName name = dependent.load_->part.name;
    needed = failed_entry(request, fail(ErrorCode::bad_input, "it depends on itself through ", to_text(name)).error());
    std::ignore = graph_.add(dependent, needed);
    return needed;
}

Shared<Entry> Archive::failed_entry(const Request& request, const Error& cause) const {
    Shared<Entry> entry = request.make_entry();
    set_failed(*entry, request.name, request.name, cause);
    return entry;
}

void Archive::set_failed(Entry& entry, format::PartName name, format::PartName first_part, const Error& cause) const {
    const memory::BackgroundScope not_a_steady_frame;
    const auto link = first_part == name ? Text<48>{} : Text<48>{"needs ", to_text(first_part), ": "};
    const Error error = fail(cause.code, path(), ": ", to_text(name), ": ", link, cause.message).error();
    entry.failure_ = make_unique_in<Failure>(resources, error, first_part, cause);
}

void Archive::abandon(Load& load, const Error& cause) {
    if (const Shared<Entry> entry = load.entry.lock()) set_failed(*entry, load.part.name, load.part.name, cause);
    queue_.retire(load);
    load.finished.complete();
}

void Archive::run_decoder(Entry& entry, SharedBytes stored, std::size_t start) {
    const format::Part& part = entry.load_->part;
    Result<SharedBytes> raw = format::unpack_part(part, stored.span().subspan(start, part.stored_bytes),
                                                  entry.load_->is_of_whole_world() ? memory::pools::world : resources);
    stored = {};
    Dependencies needs{*this, entry};
    const Result<> decoded = raw ? entry.decode(part.name, *std::move(raw), needs) : std::unexpected{raw.error()};
    if (decoded) return;
    set_failed(entry, part.name, part.name, decoded.error());
    std::ignore = graph_.release(entry);
}

void Archive::decode(const Shared<Load>& load, SharedBytes stored, std::size_t start) {
    jobs::Builder rest{jobs::Priority::background};
    bool is_waiting = false;
    if (const Shared<Entry> entry = load->entry.lock()) {
        run_decoder(*entry, std::move(stored), start);
        for (const Shared<Entry>& needed : entry->awaited_) rest.wait_for(needed->ready());
        is_waiting = !entry->awaited_.empty();
    }
    // Before any wait, since the dependencies may need the room.
    queue_.retire(*load);
    if (!is_waiting) return load->finished.complete();
    rest.add("resource.settle", [self = shared_from_this(), load] {
        if (const Shared<Entry> entry = load->entry.lock()) self->settle(*entry);
        load->finished.complete();
    });
}

void Archive::settle(Entry& entry) {
    for (const Shared<Entry>& needed : graph_.release(entry)) {
        if (!needed->failure_) continue;
        entry.drop_value();
        return set_failed(entry, entry.load_->part.name, needed->failure_->first_part, needed->failure_->cause);
    }
}

}  // namespace sprawl::resource::detail
