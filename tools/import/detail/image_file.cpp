#include <sprawl/import/detail/image_file.h>

#include <cstdlib>

namespace sprawl::import {
namespace {

// stb inflates a PNG's data to its end, however small the picture, in a block that it doubles as it goes.
struct Inflation {
    std::size_t most_bytes = 0;
    bool is_past_limit = false;
};
thread_local Inflation inflation;

void* grow_within_limit(void* block, std::size_t bytes) {
    inflation.is_past_limit = bytes > inflation.most_bytes;
    return inflation.is_past_limit ? nullptr : std::realloc(block, bytes);
}

}  // namespace
}  // namespace sprawl::import

#define STBI_MALLOC std::malloc
#define STBI_REALLOC sprawl::import::grow_within_limit
#define STBI_FREE std::free
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#include <stb_image.h>

#include <bit>
#include <cstring>

namespace sprawl::import {

std::array<std::uint32_t, 2> declared_size(std::span<const std::uint8_t> file) {
    // stb takes a PNG that is too large for it to be no PNG at all.
    constexpr std::size_t kPngHeaderName = 12;
    constexpr std::size_t kPngSize = 16;
    std::array<std::uint32_t, 2> size{};
    if (file.size() >= kPngSize + sizeof size && std::memcmp(&file[kPngHeaderName], "IHDR", 4) == 0) {
        std::memcpy(size.data(), &file[kPngSize], sizeof size);
        return {std::byteswap(size[0]), std::byteswap(size[1])};
    }
    int width = 0;
    int height = 0;
    stbi_info_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, nullptr);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

std::optional<prefab::Image> decode_image(std::span<const std::uint8_t> file, const Json& element) {
    constexpr int kChannels = 4;
    constexpr std::size_t kWidestPixel = 8, kAlwaysAllowed = 1 << 20;
    const auto [width, height] = declared_size(file);
    inflation = {kAlwaysAllowed + 2 * std::max(file.size(), kWidestPixel * (std::size_t{width} + 1) * height)};
    int columns = 0;
    int rows = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &columns, &rows, nullptr, kChannels),
        stbi_image_free};
    if (inflation.is_past_limit) element.refuse("unpacks to far more than its ", width, " by ", height, " pixels");
    if (!pixels) return std::nullopt;
    return prefab::Image{.width = static_cast<std::uint32_t>(columns),
                         .height = static_cast<std::uint32_t>(rows),
                         .rgba = {pixels.get(), pixels.get() + static_cast<std::size_t>(columns) * rows * kChannels}};
}

}  // namespace sprawl::import
