#pragma once

#include <sprawl/core/result.h>

#include <filesystem>
#include <functional>

namespace sprawl::import {

/// While this lives, every reader of this library asks `check` before it looks at a file on this thread: a model's
/// buffers and images too. Guards may be nested, and then all are asked, from the outermost.
class ReadGuard {
public:
    using Check = std::function<Result<>(const std::filesystem::path&)>;

    explicit ReadGuard(Check check) : check_{std::move(check)}, outer_{std::exchange(innermost_, this)} {}
    ReadGuard(const ReadGuard&) = delete;
    ~ReadGuard() { innermost_ = outer_; }

    [[nodiscard]] static Result<> admit(const std::filesystem::path& path, const ReadGuard* guard = innermost_) {
        if (guard == nullptr) return {};
        SPRAWL_TRY(admit(path, guard->outer_));
        return guard->check_(path);
    }

private:
    static inline thread_local const ReadGuard* innermost_ = nullptr;
    Check check_;
    const ReadGuard* outer_;
};

}  // namespace sprawl::import
