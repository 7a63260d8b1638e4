// Pools with budgets, containers, reports and temporary memory.

#include <sprawl/memory/frame_allocator.h>
#include <sprawl/memory/pools.h>
#include <sprawl/memory/report.h>
#include <sprawl/memory/scratch.h>
#include <sprawl/memory/threads.h>

#include <print>

using namespace sprawl;

int main() {
    memory::set_warning_handler([](std::string_view message) { std::println("{}", message); });

    memory::Pool traffic{"traffic", memory::pools::gameplay, 1_MB};
    Vector<double> speeds(100'000, 13.9, traffic);
    std::println("traffic holds {} bytes, and so does gameplay: {}", traffic.used(), memory::pools::gameplay.used());

    // Past the budget, a try fails as a value. A plain allocation succeeds, and is reported.
    std::println("{}", traffic.try_allocate(400'000).error().message.view());
    traffic.free(traffic.allocate(400'000));

    // Memory that lives elsewhere is charged by size.
    memory::Pool& car_paint = memory::pools::gpu_textures_of(memory::ContentKind::vehicle);
    if (!car_paint.try_charge(16_MB)) return 1;
    std::println("{} holds {} bytes", car_paint.name(), car_paint.used());
    car_paint.release(16_MB);

    // report_table() has every pool for people, and this for programs.
    const String report = memory::report_json();
    const std::string_view json = std::string_view{report}.substr(report.find(R"({"name":"traffic")"));
    std::println("{} ...", json.substr(0, json.find(R"(,"peak")")));

    // Large temporaries come from the frame's or the job's own memory, not from the general heap.
    memory::FrameAllocator frame{memory::pools::rendering, 64_KiB};
    const std::uint64_t before = memory::large_allocations();
    for (int step = 0; step < 100; ++step) {
        memory::Scratch scratch;
        const Vector<int> candidates(5000, step, scratch);
        std::ranges::copy(candidates, frame.array<int>(candidates.size()).begin());
        frame.next_frame();
    }
    std::println("large allocations in 100 frames: {}", memory::large_allocations() - before);
}
