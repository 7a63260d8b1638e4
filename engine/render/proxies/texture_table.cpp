#include <sprawl/format/texture.h>
#include <sprawl/memory/pools.h>
#include <sprawl/render/proxies/scene_data.h>
#include <sprawl/render/proxies/texture_table.h>

#include <array>
#include <cstring>
#include <utility>

namespace sprawl::render {
namespace {

/// By format::TextureEncoding.
constexpr std::array kFormats{VK_FORMAT_BC1_RGB_UNORM_BLOCK, VK_FORMAT_BC1_RGB_SRGB_BLOCK, VK_FORMAT_BC3_UNORM_BLOCK,
                              VK_FORMAT_BC3_SRGB_BLOCK,      VK_FORMAT_BC5_UNORM_BLOCK,    VK_FORMAT_R8G8B8A8_UNORM,
                              VK_FORMAT_R8G8B8A8_SRGB};

memory::Pool& texture_pool() { return memory::pools::gpu_textures_of(memory::ContentKind::environment); }

}  // namespace

TextureTable::TextureTable(gpu::Device& device) : device_{device}, images_{memory::pools::rendering} {}

Result<> TextureTable::open() {
    images_.resize(kMaxWorldTextures);
    indices_ = SPRAWL_TRY(gpu::Buffer::create(device_, texture_pool(), kMaxWorldTextures * sizeof(uint)));
    return {};
}

Result<gpu::Image> TextureTable::upload(std::span<const std::byte> texture, gpu::Frame& frame) {
    format::TextureHeader header{};
    std::memcpy(&header, texture.data(), sizeof header);
    const std::span<const std::byte> texels = texture.subspan(sizeof header);
    gpu::Image image = SPRAWL_TRY(gpu::Image::create(device_, texture_pool(),
                                                     {.format = kFormats[std::to_underlying(header.encoding)],
                                                      .size = {header.width, header.height},
                                                      .mip_count = header.mip_count,
                                                      .is_writable = false}));
    const gpu::BufferRange staged = SPRAWL_TRY(frame.stage(texels.size()));
    std::memcpy(staged.host, texels.data(), texels.size());
    frame.commands().discard(std::array{image.handle()});
    std::size_t offset = 0;
    for (std::uint32_t mip = 0; mip < header.mip_count; ++mip) {
        frame.commands().copy(staged.slice(offset, mip_bytes(header, mip)), image, mip);
        offset += mip_bytes(header, mip);
    }
    return image;
}

Result<> TextureTable::apply(std::span<const scene::TextureChange> changes, gpu::Frame& frame) {
    if (!std::exchange(is_cleared_, true)) frame.commands().fill(indices(), format::kNoTexture);
    for (const auto& [index, texture] : changes) {
        if (index >= kMaxWorldTextures) {
            return fail(ErrorCode::unsupported, "the world has more than ", kMaxWorldTextures, " textures");
        }
        frame.retire(std::move(images_[index]));
        if (texture.empty()) {
            frame.commands().barrier();  // An upload has its own, between this write to the table and any earlier one.
        } else {
            images_[index] = SPRAWL_TRY(upload(texture.span(), frame));
        }
        frame.commands().fill(indices().slice(index * sizeof(uint), sizeof(uint)),
                              texture.empty() ? format::kNoTexture : images_[index].index());
    }
    return {};
}

}  // namespace sprawl::render
