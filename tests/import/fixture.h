#pragma once

#include "support/temporary_folder.h"

#include <sprawl/core/result.h>
#include <sprawl/trace/log.h>

#include <gtest/gtest.h>

#include <filesystem>
#include <optional>
#include <string>

namespace sprawl::import::test {

/// Gives each test a folder of its own, and keeps what the importer logs.
class ImportTest : public testing::Test {
protected:
    std::filesystem::path write(const std::string& name, std::string_view bytes) const {
        std::filesystem::create_directories((folder_ / name).parent_path());
        return temporary_.write(name, bytes);
    }

    /// Calls `read`, and leaves its warnings in `log_`.
    template <class Read>
    auto logged(Read read) {
        log_.clear();
        const trace::LogSink before =
            trace::set_log_sink([](trace::Level, std::string_view line) { log_.append(line) += '\n'; });
        auto result = read();
        trace::set_log_sink(before);
        return result;
    }

    sprawl::test::TemporaryFolder temporary_;
    const std::filesystem::path& folder_ = temporary_.path();
    static inline std::string log_;
};

/// Ends the test if there is no value.
template <class T>
T value_of(Result<T> result) {
    if (!result) throw std::runtime_error{result.error().message.c_str()};
    return std::move(*result);
}

template <class T>
std::string message_of(const Result<T>& result) {
    return result ? "no error" : result.error().message.c_str();
}

inline std::optional<std::filesystem::path> sample_data() {
    const char* folder = std::getenv("SPRAWL_SAMPLE_DATA");
    return folder != nullptr ? std::optional<std::filesystem::path>{folder} : std::nullopt;
}

}  // namespace sprawl::import::test

#define EXPECT_MENTIONS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)
