#pragma once

#include <sprawl/resource/token.h>

namespace sprawl::resource {

/// Through this a decoder requests other resources of its file.
///
///     Result<Sign> operator()(format::PartName, memory::SharedBytes raw, Dependencies& needs) const {
///         return Sign{needs.request(picture_named_in(raw), DecodePicture{})};
///     }
///
/// The resource is loaded only once they all are, and fails with the reason of the first that does not. They have its
/// priority, also when a later request raises that. Keep the tokens in the value to keep them loaded.
/// A request that would close a cycle fails with `bad_input`.
/// Threads: only the decoder, until it returns.
class Dependencies {
public:
    Dependencies(detail::Archive& archive, detail::Entry& dependent) : archive_{archive}, dependent_{dependent} {}
    Dependencies(const Dependencies&) = delete;

    template <class Decoder>
    Token<detail::ValueOf<Decoder>> request(format::PartName name, const Decoder& decoder) {
        return Token<detail::ValueOf<Decoder>>{add(detail::Request::of(name, decoder))};
    }

private:
    [[nodiscard]] Shared<detail::Entry> add(const detail::Request& request);

    detail::Archive& archive_;
    detail::Entry& dependent_;
};

}  // namespace sprawl::resource
