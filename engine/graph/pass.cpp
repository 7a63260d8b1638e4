#include <sprawl/graph/detail/phase.h>
#include <sprawl/graph/pass.h>

namespace sprawl::graph {
namespace {

using Kind = detail::Command::Kind;

uint3 groups_for(const shader::Program& program, uint2 threads) {
    const uint2 group{program.group_size.x, program.group_size.y};
    return {(threads + group - 1u) / group, 1u};
}

}  // namespace

uint Pass::use_image(uint id, Access access) {
    const gpu::Image* image = phase_.use(index_, id, access).image;
    return image != nullptr ? image->index() : 0;
}

gpu::BufferRange Pass::use_buffer(uint id, Access access) { return phase_.use(index_, id, access).range; }

std::uint64_t Pass::stage_bytes(std::span<const std::byte> bytes) { return phase_.upload(bytes); }

void Pass::fill_words(uint id, uint word) {
    phase_.command({.kind = Kind::fill, .buffer = use_buffer(id, Access::write), .numbers = uint3(word)});
}

void Pass::set_bytes(uint id, std::span<const std::byte> bytes) {
    phase_.command({.kind = Kind::update, .buffer = use_buffer(id, Access::write), .bytes = bytes});
}

void Pass::build(std::span<const gpu::StructureBuild> builds) {
    if (gpu::CommandList* commands = phase_.direct_command(nullptr)) commands->build(builds);
}

void Pass::dispatch(const shader::Program& program, uint2 threads, std::span<const std::byte> args) {
    phase_.command(
        {.kind = Kind::dispatch, .program = &program, .numbers = groups_for(program, threads), .bytes = args});
}

gpu::CommandList* Pass::list_for(const shader::Program& program) { return phase_.direct_command(&program); }

void Pass::dispatch(gpu::CommandList& commands, const shader::Program& program, uint2 threads,
                    const gpu::Bindings& bindings) {
    commands.dispatch(phase_.pipeline_of(program), bindings, groups_for(program, threads));
}

void Pass::dispatch_indirect(const shader::Program& program, uint id, std::size_t offset,
                             std::span<const std::byte> args) {
    const gpu::BufferRange groups = use_buffer(id, Access::read);
    phase_.command({.kind = Kind::dispatch_indirect,
                    .program = &program,
                    .buffer = groups.slice(offset, sizeof(uint3)),
                    .bytes = args});
}

}  // namespace sprawl::graph
