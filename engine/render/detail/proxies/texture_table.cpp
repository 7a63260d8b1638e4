#include <sprawl/format/texture.h>
#include <sprawl/memory/pools.h>
#include <sprawl/render/detail/common/scene_data.h>
#include <sprawl/render/detail/proxies/texture_table.h>

#include <algorithm>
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

/// Vulkan gives all colour images that are used alike the same memory types.
std::uint32_t texture_memory_types(const gpu::Device& device) {
    return gpu::Image::needs_of(device, {.format = kFormats[0], .size = {4, 4}, .is_writable = false}).type_bits;
}

}  // namespace

TextureTable::TextureTable(gpu::Device& device)
    : device_{device}, heap_{device, texture_pool(), texture_memory_types(device)}, images_{memory::pools::rendering} {}

Result<> TextureTable::open() {
    images_.resize(kMaxWorldTextures);
    indices_ =
        SPRAWL_TRY(gpu::Buffer::create(device_, texture_pool(), (kMaxWorldTextures + kLibrarySlots) * sizeof(uint)));
    return {};
}

Result<gpu::Image> TextureTable::upload(std::span<const std::byte> texture, gpu::Frame& frame) {
    format::TextureHeader header{};
    std::memcpy(&header, texture.data(), sizeof header);
    std::span<const std::byte> texels = texture.subspan(sizeof header);
    gpu::Image image = SPRAWL_TRY(gpu::Image::create(device_, heap_,
                                                     {.format = kFormats[std::to_underlying(header.encoding)],
                                                      .size = {header.width, header.height},
                                                      .mip_count = header.mip_count,
                                                      .is_writable = false}));
    StaticVector<std::span<const std::byte>, 32> mips;
    for (std::uint32_t mip = 0; mip < header.mip_count; ++mip) {
        mips.push_back(texels.first(mip_bytes(header, mip)));
        texels = texels.subspan(mips.back().size());
    }
    SPRAWL_TRY(frame.transfer(mips, image));
    return image;
}

Result<> TextureTable::apply_materials(std::span<const std::byte> materials, gpu::Pipelines& pipelines,
                                       gpu::Frame& frame) {
    if (!std::exchange(is_cleared_, true)) frame.commands().fill(indices(), format::kNoTexture);
    return library_.provide_for(
        {reinterpret_cast<const format::Material*>(materials.data()), materials.size() / sizeof(format::Material)},
        indices().slice(kMaxWorldTextures * sizeof(uint), kLibrarySlots * sizeof(uint)), pipelines, frame);
}

Result<> TextureTable::apply(std::span<const scene::TextureChange> changes, gpu::Frame& frame) {
    if (!changes.empty()) frame.commands().barrier();  // The table may just have been cleared.
    for (std::size_t later = 1; const auto& [index, texture] : changes) {
        if (std::ranges::contains(changes.subspan(later++), index, &scene::TextureChange::index)) continue;
        if (index >= kMaxWorldTextures) {
            return fail(ErrorCode::unsupported, "the world has more than ", kMaxWorldTextures, " textures");
        }
        frame.retire(std::move(images_[index]));
        if (!texture.empty()) images_[index] = SPRAWL_TRY(upload(texture.span(), frame));
        frame.commands().fill(indices().slice(index * sizeof(uint), sizeof(uint)),
                              texture.empty() ? format::kNoTexture : images_[index].index());
    }
    return {};
}

}  // namespace sprawl::render
