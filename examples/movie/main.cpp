// A host with threads of its own: one advances a movie, in lock-step with another that draws it.
#include <sprawl/jobs/scheduler.h>
#include <sprawl/ui/movie.h>
#include <sprawl/ui/scene.h>
#include <sprawl/ui_gpu/canvas.h>

#include <cstdio>

using namespace sprawl;
using namespace sprawl::ui;

constexpr uint2 kSize{40u, 1u};
constexpr int kFrames = 5;

/// The movie's logic: it fills a bar when it is told to, and says when that is done.
jobs::Script<> fill_when_told(Movie& movie) {
    const Element bar = movie.tree().add(kRoot, fill(rectangle({{-40, 0}, {0, 1}}), rgb(0x35e6ff)));
    const Clip clip = movie.timeline().add_clip(60);
    movie.timeline().animate(clip, bar, Track<Pose>{{0, {}}, {4, {{40, 0}}}});
    for (Message message; !message.is(Message::Kind::action, "load");) {
        message = SPRAWL_CO_TRY(co_await movie.next_message());
    }
    movie.timeline().play(clip, {0, 4});
    while (movie.timeline().is_playing(clip)) co_await jobs::next_frame();
    co_return movie.send("loaded");
}

/// A host with a Vulkan renderer of its own would send the commands along with those.
Result<> submit_by_hand(const gpu::Device& device, VkCommandBuffer commands) {
    VkQueue queue = gpu::native_handles(device).main_queue;
    const VkSubmitInfo submission{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    if (vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE) == VK_SUCCESS && vkQueueWaitIdle(queue) == VK_SUCCESS)
        return {};
    return fail(ErrorCode::device, "the movie could not be drawn");
}

Result<> draw_frames(const Display& display) {
    const Unique<gpu::Device> device = SPRAWL_TRY(gpu::Device::create());
    gpu::Pipelines pipelines{*device};
    SPRAWL_TRY(pipelines.prepare(programs()));
    const Canvas canvas = SPRAWL_TRY(Canvas::create(*device, kSize));
    const Unique<GpuStore> store = SPRAWL_TRY(GpuStore::create(*device));
    VulkanList native{*store, pipelines, canvas.target()};
    SoftwareList software{native};
    const Caches caches;
    Scene scene{caches};

    for (int frame = 0; frame < kFrames; ++frame) {
        jobs::Scheduler::current().run_until(display.ready());
        const Shared<const Snapshot> snapshot = display.next_capture();
        const bool is_by_hand = frame % 2 == 1;
        SPRAWL_TRY(scene.begin(is_by_hand ? static_cast<Backend&>(native) : software));
        SPRAWL_TRY(scene.draw(snapshot, Viewport::fitting(snapshot->size, kSize)));
        SPRAWL_TRY(scene.end());
        SPRAWL_TRY(is_by_hand ? submit_by_hand(*device, native.command_buffer()) : scene.submit());

        std::array<float4, kSize.x> pixels{};
        SPRAWL_TRY(canvas.read(pixels));
        for (const float4 pixel : pixels) std::putchar(pixel.w > 0.5f ? '#' : '.');
        std::printf(" frame %d\n", int(snapshot->frame));
        jobs::Scheduler::current().run_until(native.finished());
    }
    return {};
}

int main() {
    jobs::Scheduler scheduler{2};
    Movie movie{{.size = float2(kSize), .pacing = Pacing::lock_step}};
    movie.start(fill_when_told(movie));
    if (!movie.port().invoke("load")) return 1;

    const Display display = movie.display();
    std::jthread advancing{[&] {
        for (int frame = 0; frame < kFrames; ++frame) {
            scheduler.run_until(movie.ready());
            movie.advance(1.0 / 60);
        }
    }};
    const Result<> drawn = draw_frames(display);
    if (!drawn) {
        std::fprintf(stderr, "%s\n", drawn.error().message.c_str());
        std::quick_exit(1);
    }
    advancing.join();
    while (const std::optional<Message> event = movie.port().next_event()) std::printf("%s\n", event->name.c_str());
}
