#include <sprawl/memory/pools.h>
#include <sprawl/render/detail/materials/library/library.h>
#include <sprawl/render/detail/materials/library/tiling_shader.h>
#include <sprawl/render/detail/materials/library/words.h>

#include <algorithm>
#include <bit>

namespace sprawl::render {
namespace {

using format::Tiling;
using memory::pools::gpu_layered_materials;

constexpr uint kTilingSide = 512;
constexpr uint kSoftwareTilingSide = 256;

/// Where the tilings lie in the buffer in which they are made.
struct Workspace {
    [[nodiscard]] std::uint64_t image_bytes() const { return 6ull * side * side; }
    [[nodiscard]] std::uint64_t tiling_bytes() const { return 2 * image_bytes() + sizeof(float2) * side * side; }

    [[nodiscard]] gpu::BufferRange mip_of(std::size_t tiling, uint image, uint mip) const {
        const std::uint64_t texels = std::uint64_t{side >> mip} * (side >> mip);
        const std::uint64_t before = (std::uint64_t{side} * side - texels) / 3 * 4;
        return all.slice(tiling * tiling_bytes() + image * image_bytes() + before * sizeof(uint),
                         texels * sizeof(uint));
    }

    uint side;
    gpu::BufferRange all{};
};

template <auto Entry>
Result<> run_on_each(std::span<const Tiling> tilings, const Workspace& workspace, uint mip, gpu::Pipelines& pipelines,
                     gpu::CommandList& commands) {
    const gpu::Pipeline pipeline = SPRAWL_TRY(pipelines.get(shader::program_of<Entry>()));
    const uint side = workspace.side >> mip;
    for (std::size_t index = 0; index < tilings.size(); ++index) {
        const TilingArgs args{Ptr<uint>::from_address(workspace.mip_of(index, 0, mip).address),
                              Ptr<uint>::from_address(workspace.mip_of(index, 1, mip).address),
                              Ptr<float2>::from_address(workspace.mip_of(index, 2, 0).address), side, tilings[index]};
        commands.dispatch(pipeline, std::as_bytes(std::span{&args, 1}), uint3(uint2((side + 7) / 8), 1u));
    }
    commands.barrier();
    return {};
}

}  // namespace

Result<> SurfaceLibrary::provide_for(std::span<const format::Material> materials, const gpu::BufferRange& indices,
                                     gpu::Pipelines& pipelines, gpu::Frame& frame) {
    StaticVector<Tiling, format::kTilingCount> missing;
    for (const format::Material& material : materials) {
        for (const format::MaterialLayer& layer : std::span{material.layers, material.layer_count}) {
            if (!has(colour_slot(layer.surface)) && !std::ranges::contains(missing, layer.surface)) {
                missing.push_back(layer.surface);
            }
        }
    }
    const bool lacks_words =
        !has(kWordsSlot) && std::ranges::contains(materials, format::Pattern::billboard, &format::Material::pattern);
    if (missing.empty() && !lacks_words) return {};
    if (lacks_words) SPRAWL_TRY(make_words(frame));
    if (!missing.empty()) SPRAWL_TRY(make_tilings(missing, pipelines, frame));

    std::array<uint, kLibrarySlots> slots;
    for (uint slot = 0; slot < kLibrarySlots; ++slot)
        slots[slot] = has(slot) ? images_[slot].index() : format::kNoTexture;
    frame.commands().barrier();  // The table may just have been cleared.
    frame.commands().update(indices, std::as_bytes(std::span{slots}));
    return {};
}

Result<> SurfaceLibrary::create(uint slot, VkFormat format, uint2 size, uint mip_count) {
    images_[slot] =
        SPRAWL_TRY(gpu::Image::create(device_, gpu_layered_materials,
                                      {.format = format, .size = size, .mip_count = mip_count, .is_writable = false}));
    return {};
}

Result<> SurfaceLibrary::make_tilings(std::span<const Tiling> tilings, gpu::Pipelines& pipelines, gpu::Frame& frame) {
    Workspace workspace{device_.is_software() ? kSoftwareTilingSide : kTilingSide};
    gpu::Buffer buffer =
        SPRAWL_TRY(gpu::Buffer::create(device_, gpu_layered_materials, tilings.size() * workspace.tiling_bytes()));
    workspace.all = buffer.range();
    frame.retire(std::move(buffer));

    gpu::CommandList& commands = frame.commands();
    const auto mip_count = uint(std::bit_width(workspace.side));
    SPRAWL_TRY(run_on_each<paint_tiling_texels>(tilings, workspace, 0, pipelines, commands));
    SPRAWL_TRY(run_on_each<find_tiling_slopes>(tilings, workspace, 0, pipelines, commands));
    for (uint mip = 0; mip + 1 < mip_count; ++mip) {
        SPRAWL_TRY(run_on_each<halve_tiling>(tilings, workspace, mip, pipelines, commands));
    }
    for (std::size_t index = 0; index < tilings.size(); ++index) {
        for (const uint image : {0u, 1u}) {
            const uint slot = image == 0 ? colour_slot(tilings[index]) : relief_slot(tilings[index]);
            SPRAWL_TRY(create(slot, VK_FORMAT_R8G8B8A8_UNORM, uint2(workspace.side), mip_count));
            commands.discard(std::array{images_[slot].handle()});
            for (uint mip = 0; mip < mip_count; ++mip)
                commands.copy(workspace.mip_of(index, image, mip), images_[slot], mip);
        }
    }
    return {};
}

Result<> SurfaceLibrary::make_words(gpu::Frame& frame) {
    const WordMips mips = draw_words();
    SPRAWL_TRY(create(kWordsSlot, VK_FORMAT_R8_UNORM, {kLineWidth, kLineHeight * kWordLines}, uint(mips.size())));
    StaticVector<std::span<const std::byte>, kWordMipCount> bytes;
    for (const Vector<std::uint8_t>& mip : mips) bytes.push_back(std::as_bytes(std::span{mip}));
    return frame.transfer(bytes, images_[kWordsSlot]);
}

}  // namespace sprawl::render
