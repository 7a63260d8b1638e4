#include <sprawl/memory/pools.h>
#include <sprawl/shader/detail/group_runner.h>

namespace sprawl::shader::detail {

Result<> run_on_cpu(const Program& program, void (*entry)(const void*, uint), const void* args, uint3 groups,
                    const CpuOptions& options) {
    GroupRunner runner{program, entry, args, options};
    const uint3 size = program.group_size;
    Vector<Invocation> invocations(size.x * size.y * size.z, memory::pools::scratch);
    const auto place_of = [](uint64 index, uint3 sides) {
        return uint3(uint(index % sides.x), uint(index / sides.x % sides.y), uint(index / sides.x / sides.y));
    };
    for (uint64 group = 0; group < uint64{groups.x} * groups.y * groups.z; ++group) {
        const uint3 group_id = place_of(group, groups);
        for (uint index = 0; index < invocations.size(); ++index) {
            const uint3 local_id = place_of(index, size);
            invocations[index] = {.thread_id = group_id * size + local_id,
                                  .group_id = group_id,
                                  .local_id = local_id,
                                  .group_count = groups,
                                  .local_index = index,
                                  .wave_size = options.wave_size};
        }
        SPRAWL_TRY(runner.run(invocations));
    }
    return {};
}

}  // namespace sprawl::shader::detail
