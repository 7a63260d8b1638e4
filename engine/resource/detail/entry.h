// What the tokens of one resource share.
#pragma once

#include <sprawl/core/assert.h>
#include <sprawl/format/archive.h>
#include <sprawl/jobs/counter.h>
#include <sprawl/memory/containers.h>
#include <sprawl/resource/options.h>

#include <optional>

namespace sprawl::resource::detail {

class Registry;
struct Read;

/// One for each type of decoder: its address tells them apart.
template <class Decoder>
inline constinit char type_tag = 0;

class Entry : public std::enable_shared_from_this<Entry> {
public:
    Entry(const Entry&) = delete;

    [[nodiscard]] bool has_finished() const { return ready_.is_done(); }
    [[nodiscard]] const jobs::Counter& ready() const { return ready_; }
    [[nodiscard]] const Error& error() const { return *error_; }

    /// For the load, before it completes the counter.
    [[nodiscard]] virtual Result<> decode(format::PartName name, memory::SharedBytes raw) = 0;
    void set_error(const Error& error);

protected:
    Entry() = default;
    ~Entry();

private:
    friend Registry;

    jobs::Counter ready_;
    Unique<Error> error_;  ///< Apart, because an Error is as large as a frame may allocate.
    Shared<Read> read_;

    Shared<Registry> listed_in_;
    const void* type_ = nullptr;
    Entry* next_of_part_ = nullptr;
};

template <class T>
struct EntryOf : Entry {
    std::optional<T> value;

protected:
    ~EntryOf() = default;
};

template <class Decoder>
using ValueOf = std::invoke_result_t<const Decoder&, format::PartName, memory::SharedBytes>::value_type;

template <class Decoder>
struct DecodedEntry final : EntryOf<ValueOf<Decoder>> {
    explicit DecodedEntry(const Decoder& from) : decoder{from} {}

    Result<> decode(format::PartName name, memory::SharedBytes raw) override {
        return decoder(name, std::move(raw)).transform([this](auto&& decoded) {
            this->value.emplace(std::move(decoded));
        });
    }

    Decoder decoder;
};

}  // namespace sprawl::resource::detail
