#pragma once

#include <sprawl/core/text.h>

#include <cstdint>

// Messages for the user, one a line, on standard error. Safe from any thread; lines do not mix.
//
//     trace::warn("sector ", index, " is damaged");

namespace sprawl::trace {

enum class Level : std::uint8_t { info, warning, error };

using LogSink = void (*)(Level level, std::string_view message);

/// Sends all later messages, those of the memory pools included, to `sink`. Returns the sink that it replaces.
LogSink set_log_sink(LogSink sink);

void write_log(Level level, std::string_view message);

/// What does not fit is cut off.
using LogLine = Text<2000>;

template <class... Pieces>
void info(const Pieces&... pieces) {
    write_log(Level::info, LogLine{pieces...});
}

template <class... Pieces>
void warn(const Pieces&... pieces) {
    write_log(Level::warning, LogLine{pieces...});
}

template <class... Pieces>
void error(const Pieces&... pieces) {
    write_log(Level::error, LogLine{pieces...});
}

}  // namespace sprawl::trace
