#pragma once

// The dispatch that this thread is running, as the CPU's images see it.

#include <sprawl/shader/cpu_dispatch.h>

namespace sprawl::shader::detail {

std::span<const CpuImage> current_images();

/// Ends the whole dispatch with an error that names the current invocation.
[[noreturn]] void abandon_dispatch(std::string_view reason);

}  // namespace sprawl::shader::detail
