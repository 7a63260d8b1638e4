#pragma once

#include <sprawl/resource/detail/dependency_graph.h>
#include <sprawl/resource/detail/registry.h>

namespace sprawl::resource::detail {

/// Takes the resources of one file from request to end. Its loader, its reader and the jobs that decode share it.
/// Threads: any.
class Archive : public std::enable_shared_from_this<Archive> {
public:
    Archive(String path, format::PartTable table);

    [[nodiscard]] Shared<Entry> find_or_start(const Request& request, Priority priority);
    /// For the decoder of `dependent`.
    [[nodiscard]] Shared<Entry> add_dependency(Entry& dependent, const Request& request);

    /// One of these two ends each load that the queue gave. Its part lies in `stored`, from `start`.
    void decode(const Shared<Load>& load, memory::SharedBytes stored, std::size_t start);
    void abandon(Load& load, const Error& cause);

    [[nodiscard]] std::string_view path() const { return {path_.data(), path_.size()}; }
    [[nodiscard]] const format::PartTable& table() const { return table_; }
    [[nodiscard]] ReadQueue& queue() { return queue_; }

private:
    [[nodiscard]] Shared<Entry> failed_entry(const Request& request, const Error& cause) const;
    void set_failed(Entry& entry, format::PartName name, format::PartName first_part, const Error& cause) const;
    void run_decoder(Entry& entry, memory::SharedBytes stored, std::size_t start);
    /// Once all that the entry waits for has finished.
    void settle(Entry& entry);

    String path_;
    format::PartTable table_;
    Shared<Registry> registry_;
    ReadQueue queue_;
    DependencyGraph graph_{queue_};
};

}  // namespace sprawl::resource::detail
