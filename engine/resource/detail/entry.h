// What the tokens of one resource share.
#pragma once

#include <sprawl/core/assert.h>
#include <sprawl/format/archive.h>
#include <sprawl/jobs/counter.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>
#include <sprawl/resource/options.h>

#include <optional>

namespace sprawl::resource {
class Dependencies;
}

namespace sprawl::resource::detail {

class Archive;
class DependencyGraph;
class Registry;
struct Load;

/// Kept apart from its entry, because an Error is as large as a frame may allocate.
struct Failure {
    Error error;                  ///< For users: the file, this part, and the two below.
    format::PartName first_part;  ///< This one, or the dependency where the trouble began.
    Error cause;
};

class Entry : public std::enable_shared_from_this<Entry> {
public:
    Entry(const Entry&) = delete;

    [[nodiscard]] bool has_finished() const { return ready_.is_done(); }
    [[nodiscard]] const jobs::Counter& ready() const { return ready_; }
    [[nodiscard]] const Error& error() const { return failure_->error; }

protected:
    Entry() = default;
    ~Entry();

private:
    friend Archive;
    friend DependencyGraph;
    friend Registry;

    [[nodiscard]] virtual Result<> decode(format::PartName name, memory::SharedBytes raw, Dependencies& needs) = 0;
    virtual void drop_value() = 0;

    jobs::Counter ready_;
    Unique<Failure> failure_;
    Shared<Load> load_;

    Shared<Registry> listed_in_;
    const void* type_ = nullptr;
    Entry* next_of_part_ = nullptr;

    Vector<Shared<Entry>> awaited_{memory::pools::resources};
    std::uint64_t last_search_ = 0;
};

template <class T>
struct EntryOf : Entry {
    void drop_value() final { value.reset(); }

    std::optional<T> value;

protected:
    ~EntryOf() = default;
};

template <class Decoder>
auto run_decoder(const Decoder& decoder, format::PartName name, memory::SharedBytes raw, Dependencies& needs) {
    if constexpr (std::invocable<const Decoder&, format::PartName, memory::SharedBytes, Dependencies&>) {
        return decoder(name, std::move(raw), needs);
    } else {
        return decoder(name, std::move(raw));
    }
}

template <class Decoder>
using ValueOf = decltype(run_decoder(std::declval<Decoder>(), {}, {}, std::declval<Dependencies&>()))::value_type;

template <class Decoder>
struct DecodedEntry final : EntryOf<ValueOf<Decoder>> {
    explicit DecodedEntry(const Decoder& from) : decoder{from} {}

    Result<> decode(format::PartName name, memory::SharedBytes raw, Dependencies& needs) override {
        return run_decoder(decoder, name, std::move(raw), needs).transform([this](auto&& decoded) {
            this->value.emplace(std::forward<decltype(decoded)>(decoded));
        });
    }

    Decoder decoder;
};

/// One for each type of decoder: its address tells them apart.
template <class Decoder>
inline constinit char type_tag = 0;

/// A part, and a decoder of any type, which must outlive this.
struct Request {
    template <class Decoder>
    [[nodiscard]] static Request of(format::PartName name, const Decoder& decoder) {
        return {name, &type_tag<Decoder>, &decoder, [](const void* from) -> Shared<Entry> {
                    return make_shared_in<DecodedEntry<Decoder>>(memory::pools::resources,
                                                                 *static_cast<const Decoder*>(from));
                }};
    }

    [[nodiscard]] Shared<Entry> make_entry() const { return make(decoder); }

    format::PartName name;
    const void* type;
    const void* decoder;
    Shared<Entry> (*make)(const void* decoder);
};

}  // namespace sprawl::resource::detail
