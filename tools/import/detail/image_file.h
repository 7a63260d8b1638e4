#pragma once

#include <sprawl/import/detail/json.h>
#include <sprawl/prefab/world_source.h>

#include <optional>

namespace sprawl::import {

constexpr std::uint64_t kMaxImageFileBytes = std::uint64_t{1} << 30;

/// The width and height in a PNG's or JPEG's header, or zeros. Check them before decoding.
[[nodiscard]] std::array<std::uint32_t, 2> declared_size(std::span<const std::uint8_t> file);
/// Nothing if it is damaged, or of another format. A decompression bomb is refused in the name of `element`.
[[nodiscard]] std::optional<prefab::Image> decode_image(std::span<const std::uint8_t> file, const Json& element);

}  // namespace sprawl::import
