#pragma once

#include <sprawl/import/authoring/node_keys.h>

namespace sprawl::import::authoring {

constexpr std::uint64_t kMostTomlBytes = 32'000'000;

/// A layout, and what it was made from.
struct Reading {
    std::shared_ptr<Layout> layout = std::make_shared<Layout>();
    std::deque<Value> documents;  ///< Follows the layout's files.
    Vocabulary vocabulary;        ///< It refers to itself, so it must not move.
};

/// Gives the bytes of a TOML file, or fails if there are more than kMostTomlBytes.
using ReadText = std::function<Result<std::string>(const std::filesystem::path&)>;

[[nodiscard]] Result<std::string> read_text(const std::filesystem::path& path);

/// Opens the world's file and those that it includes, but no model or map.
[[nodiscard]] std::unique_ptr<Reading> read_layout(const std::filesystem::path& path, const ReadText& read = read_text);

}  // namespace sprawl::import::authoring
