#pragma once

#include <sprawl/prefab/world_source.h>

#include <optional>

namespace sprawl::import {

constexpr std::uint64_t kMaxImageFileBytes = std::uint64_t{1} << 30;

/// The width and height in a PNG's or JPEG's header, or zeros. Check them before decoding.
[[nodiscard]] std::array<std::uint32_t, 2> declared_size(std::span<const std::uint8_t> file);
/// Nothing if it is damaged, or of another format.
[[nodiscard]] std::optional<prefab::Image> decode_image(std::span<const std::uint8_t> file);

}  // namespace sprawl::import
