#pragma once

#include <sprawl/memory/pools.h>
#include <sprawl/resource/token.h>

#include <string_view>

namespace sprawl::resource {

namespace detail {
class Reader;
}

/// Loads the parts of one .world file in the background.
///
/// A resource type is a decoder: a copyable function object that takes a part's name and its checked, decompressed
/// bytes, and returns a `Result` of anything movable. It runs in a background job, and may hold tokens of what it
/// needs.
///
///     struct CountBytes {
///         Result<std::size_t> operator()(format::PartName, memory::SharedBytes raw) const { return raw.size(); }
///     };
///     Token<std::size_t> size = loader.request({format::PartKind::sector, 12}, CountBytes{});
///     chain.wait_for(size.ready());
///
/// Threads: any jobs may call at once, and no call waits but open().
/// Ownership: the scheduler outlives it. Destroying it fails the loads that have not started with `cancelled`.
class Loader {
public:
    /// Reads the file's header and table, so call it at start-up. Its errors name the file.
    [[nodiscard]] static Result<Unique<Loader>> open(std::string_view path, ReadMethod method = ReadMethod::io_uring);
    Loader(String path, format::PartTable table, ReadMethod method, Unique<detail::Reader> reader);
    ~Loader();

    /// While a token for this part and this type of decoder lives, gives a copy of it, and makes its read more urgent
    /// if need be. The token fails with `not_found`, `io`, `bad_input`, `over_budget` or the decoder's own error.
    template <class Decoder>
    [[nodiscard]] Token<detail::ValueOf<Decoder>> request(format::PartName name, const Decoder& decoder,
                                                          Priority priority = Priority::normal) {
        const void* type = &detail::type_tag<Decoder>;
        Shared<detail::Entry> entry = find(name, type, priority);
        if (!entry) {
            entry = start(name, type, priority,
                          make_shared_in<detail::DecodedEntry<Decoder>>(memory::pools::resources, decoder));
        }
        return Token{std::static_pointer_cast<detail::EntryOf<detail::ValueOf<Decoder>>>(std::move(entry))};
    }

    /// For the reads that start from now on.
    void simulate(const DiskSimulation& disk);

    [[nodiscard]] std::string_view path() const { return {path_.data(), path_.size()}; }
    [[nodiscard]] const format::PartTable& table() const { return table_; }
    /// The one that the kernel allowed.
    [[nodiscard]] ReadMethod method() const { return method_; }

private:
    [[nodiscard]] Shared<detail::Entry> find(format::PartName name, const void* type, Priority priority);
    [[nodiscard]] Shared<detail::Entry> start(format::PartName name, const void* type, Priority priority,
                                              const Shared<detail::Entry>& entry);
    void hurry(const detail::Entry& entry, Priority priority);

    String path_;
    format::PartTable table_;
    ReadMethod method_;
    Shared<detail::Registry> registry_;
    Unique<detail::Reader> reader_;
};

}  // namespace sprawl::resource
