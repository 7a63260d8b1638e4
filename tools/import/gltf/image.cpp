#include <sprawl/format/texture.h>
#include <sprawl/import/detail/image_file.h>
#include <sprawl/import/gltf/image.h>

namespace sprawl::import::gltf {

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
    document.reserve(std::uint64_t{width} * height * sizeof(std::uint32_t), image);

    std::optional<prefab::Image> decoded = decode_image(file, image);
    if (!decoded) {
        const std::string name = uri.empty() || uri.starts_with("data:") ? "" : " (" + std::string{uri} + ")";
        document.warnings().add("textures that are damaged, or neither PNG nor JPEG, are left out",
                                image.path() + name);
    }
    return decoded;
}

}  // namespace sprawl::import::gltf
