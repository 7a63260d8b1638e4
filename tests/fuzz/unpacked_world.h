// The fuzzer's input is a world with no compression and no checksum that counts, so that changes reach the decoders.
// Its pieces are the header, the table as zstd stores it, the table itself, and then each part that the table lists.
#pragma once

#include <string>
#include <vector>

namespace sprawl::fuzz {

/// Between pieces. Unlike a length, it stays right when bytes are put in or taken out.
constexpr std::string_view kSeparator = "<~part~>";

/// Sound worlds, made by the encoders, that hold something of every kind between them.
[[nodiscard]] std::vector<std::string> make_seeds();

/// Decodes as much as it can, and returns whether that was everything. What a decoder accepts must keep the promises
/// in its header, or a GoogleTest failure is recorded.
bool read_world(std::string_view input);

}  // namespace sprawl::fuzz
