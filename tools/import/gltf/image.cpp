#include <sprawl/format/texture.h>
#include <sprawl/import/gltf/image.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#include <stb_image.h>

#include <bit>
#include <cstring>

namespace sprawl::import::gltf {
namespace {

constexpr std::uint64_t kMaxImageFileBytes = std::uint64_t{1} << 30;
constexpr int kChannels = 4;

// Zero if the image has no valid header.
std::array<std::uint32_t, 2> declared_size(ByteSpan file) {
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

}  // namespace

std::optional<prefab::Image> read_image(Document& document, const Json& image) {
    const std::string_view uri = image["uri"].text();
    const Result<Bytes> loaded = uri.empty() ? Bytes{} : read_uri(uri, document.folder(), kMaxImageFileBytes + 1);
    if (!loaded) {
        document.warnings().add("a texture is left out: " + std::string{loaded.error().message.view()}, image.path());
        return std::nullopt;
    }
    const ByteSpan file = uri.empty() ? document.view(image["bufferView"]) : ByteSpan{*loaded};
    if (file.size() > kMaxImageFileBytes) image.refuse("is larger than the limit of 1 GiB");

    const auto [width, height] = declared_size(file);
    if (std::max(width, height) > format::kMaxTextureSide) {
        image.refuse("is ", width, " by ", height, " pixels, and the limit is ", format::kMaxTextureSide, " a side");
    }
    document.reserve(std::uint64_t{width} * height * kChannels, image);

    int columns = 0;
    int rows = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &columns, &rows, nullptr, kChannels),
        stbi_image_free};
    if (!pixels) {
        const std::string name = uri.empty() || uri.starts_with("data:") ? "" : " (" + std::string{uri} + ")";
        document.warnings().add("textures that are damaged, or neither PNG nor JPEG, are left out",
                                image.path() + name);
        return std::nullopt;
    }
    return prefab::Image{.width = static_cast<std::uint32_t>(columns),
                         .height = static_cast<std::uint32_t>(rows),
                         .rgba = {pixels.get(), pixels.get() + static_cast<std::size_t>(columns) * rows * kChannels}};
}

}  // namespace sprawl::import::gltf
