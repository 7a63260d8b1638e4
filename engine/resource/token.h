#pragma once

#include <sprawl/resource/detail/entry.h>

namespace sprawl::resource {

enum class LoadState : std::uint8_t { loading, loaded, failed };

/// A counted claim on a resource. Dropping the last one, and the last handle, cancels the load, or frees what was
/// loaded. Threads: any job may read, copy or drop its own copy. The resource itself is not guarded. Ownership: a token
/// may outlive its loader.
template <class T>
class Token {
public:
    /// Refers to nothing, and may only be assigned to.
    Token() = default;
    explicit Token(Shared<detail::Entry> entry)
        : entry_{std::static_pointer_cast<detail::EntryOf<T>>(std::move(entry))} {}

    [[nodiscard]] LoadState state() const {
        if (!entry_->has_finished()) return LoadState::loading;
        return entry_->value ? LoadState::loaded : LoadState::failed;
    }
    /// Done once it is loaded or has failed. Jobs continue from it with Builder::wait_for().
    [[nodiscard]] jobs::Counter ready() const { return entry_->ready(); }

    [[nodiscard]] T& operator*() const {
        SPRAWL_ASSERT(state() == LoadState::loaded, "the resource is not loaded");
        return *entry_->value;
    }
    [[nodiscard]] T* operator->() const { return &**this; }

    /// Keeps the resource alive, as a token does.
    [[nodiscard]] Shared<T> handle() const { return {entry_, &**this}; }
    /// What a script's `co_await token` gives. Only once it is ready.
    [[nodiscard]] Result<Shared<T>> result() const {
        if (state() == LoadState::loaded) return handle();
        return std::unexpected{error()};
    }

    /// Names the file, the part and the cause.
    [[nodiscard]] const Error& error() const {
        SPRAWL_CHECK(state() == LoadState::failed, "the load has not failed");
        return entry_->error();
    }

private:
    Shared<detail::EntryOf<T>> entry_;
};

}  // namespace sprawl::resource
