#pragma once

#include <sprawl/resource/dependencies.h>

#include <string_view>

namespace sprawl::resource {

namespace detail {
class Reader;
}

/// Loads the parts of one .world file in the background.
///
/// A resource type is a decoder: a copyable function object that takes a part's name and its checked, decompressed
/// bytes, and returns a `Result` of anything movable. It runs in a background job. To request other resources, it
/// takes a `Dependencies&` as well.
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
    Loader(Shared<detail::Archive> archive, Unique<detail::Reader> reader, ReadMethod method);
    ~Loader();

    /// While a token for this part and this type of decoder lives, gives a copy of it, and makes the load and its
    /// dependencies more urgent if need be. The token fails with `not_found`, `io`, `bad_input`, `over_budget`, or the
    /// error of the decoder or of a dependency.
    template <class Decoder>
    [[nodiscard]] Token<detail::ValueOf<Decoder>> request(format::PartName name, const Decoder& decoder,
                                                          Priority priority = Priority::normal) {
        return Token<detail::ValueOf<Decoder>>{find_or_start(detail::Request::of(name, decoder), priority)};
    }

    /// For the reads that start from now on.
    void simulate(const DiskSimulation& disk);
    [[nodiscard]] DiskTraffic traffic() const;

    [[nodiscard]] std::string_view path() const;
    [[nodiscard]] const format::PartTable& table() const { return table_; }
    /// The one that the kernel allowed.
    [[nodiscard]] ReadMethod method() const { return method_; }

private:
    [[nodiscard]] Shared<detail::Entry> find_or_start(const detail::Request& request, Priority priority);

    Shared<detail::Archive> archive_;
    const format::PartTable& table_;
    Unique<detail::Reader> reader_;
    ReadMethod method_;
};

}  // namespace sprawl::resource
