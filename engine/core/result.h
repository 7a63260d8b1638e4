#pragma once

#include <sprawl/core/text.h>

#include <cstdint>
#include <expected>
#include <utility>

namespace sprawl {

enum class ErrorCode : std::uint8_t {
    not_found,
    io,           ///< The OS refused a read or a write.
    bad_input,    ///< A file or an argument is malformed, damaged or past a limit.
    unsupported,  ///< Well formed, but beyond this version or this device.
    over_budget,
    full,
    cancelled,
    device,  ///< Vulkan failed.
};

/// An expected failure. The message names the file, the place and the cause, and is fit to show to a user.
struct Error {
    ErrorCode code;
    Text<480> message;
};

template <class T = void>
using Result = std::expected<T, Error>;

/// `return fail(ErrorCode::bad_input, path, ": sector ", index, " is damaged");`
template <class... Pieces>
[[nodiscard]] std::unexpected<Error> fail(ErrorCode code, const Pieces&... pieces) {
    return std::unexpected{Error{code, decltype(Error::message){pieces...}}};
}

}  // namespace sprawl

/// Gives the value of a `Result`, or returns its error from the calling function.
#define SPRAWL_TRY(...)                                                             \
    ({                                                                              \
        auto&& sprawl_tried = (__VA_ARGS__);                                        \
        if (!sprawl_tried) return std::unexpected{std::move(sprawl_tried).error()}; \
        *std::move(sprawl_tried);                                                   \
    })
