#include <sprawl/memory/report.h>
#include <sprawl/trace/log.h>

#include <atomic>
#include <cstdio>

namespace sprawl::trace {
namespace {

constinit std::atomic<LogSink> current_sink{[](Level level, std::string_view message) {
    constexpr std::array kPrefixes{"", "warning: ", "error: "};
    std::fprintf(stderr, "%s%.*s\n", kPrefixes[std::to_underlying(level)], static_cast<int>(message.size()),
                 message.data());
}};

}  // namespace

LogSink set_log_sink(LogSink sink) {
    memory::set_warning_handler([](std::string_view message) { write_log(Level::warning, message); });
    return current_sink.exchange(sink);
}

void write_log(Level level, std::string_view message) { current_sink.load()(level, message); }

}  // namespace sprawl::trace
