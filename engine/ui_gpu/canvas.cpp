#include <sprawl/core/assert.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/ui_gpu/canvas.h>

namespace sprawl::ui {

Result<Canvas> Canvas::create(gpu::Device& device, uint2 size) {
    memory::Pool& pool = memory::pools::gpu_textures_of(memory::ContentKind::ui);
    Canvas canvas;
    canvas.device_ = &device;
    // With 8 bits, dividing by a small alpha would show bands.
    canvas.image_ = SPRAWL_TRY(gpu::Image::create(device, pool, {VK_FORMAT_R16G16B16A16_UNORM, size}));
    canvas.copy_ =
        SPRAWL_TRY(gpu::Buffer::create(device, pool, sizeof(uint2) * size.x * size.y, gpu::Placement::readback));
    return canvas;
}

Result<> Canvas::read(std::span<float4> pixels) const {
    const uint2 size = image_.desc().size;
    SPRAWL_CHECK(pixels.size() == std::size_t{size.x} * size.y, "a canvas is read whole");
    gpu::LoneList list{*device_};
    SPRAWL_TRY(list.begin());
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {size.x, size.y, 1}};
    vkCmdCopyImageToBuffer(list.commands().handle(), image_.handle(), VK_IMAGE_LAYOUT_GENERAL, copy_.range().buffer, 1,
                           &region);
    SPRAWL_TRY(list.end());
    jobs::Scheduler::current().run_until(list.submit());
    SPRAWL_TRY(device_->status());

    const auto* stored = reinterpret_cast<const uint2*>(copy_.range().host);
    std::transform(stored, stored + pixels.size(), pixels.begin(), [](uint2 words) {
        const float4 colour{unpack_unorm2x16(words.x), unpack_unorm2x16(words.y)};
        return colour.w > 0 ? float4(saturate(colour.xyz / colour.w), colour.w) : float4{};
    });
    return {};
}

}  // namespace sprawl::ui
