#pragma once

#include <sprawl/gpu/command_list.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

namespace sprawl::shader {
struct Program;
}

namespace sprawl::graph::detail {

/// One command of a pass, in a form that can be recorded later.
struct Command {
    enum class Kind : std::uint8_t { fill, update, dispatch, dispatch_indirect };

    Kind kind;
    const shader::Program* program = nullptr;
    gpu::Pipeline pipeline{};
    gpu::BufferRange buffer{};
    uint3 numbers{};                     ///< The groups, or the word to fill with.
    std::span<const std::byte> bytes{};  ///< The arguments, or what to update with.

    void record(gpu::CommandList& list) const;
};

/// The commands of a woven list, which are described a view at a time, and recorded a pass at a time.
class HeldCommands {
public:
    void clear();
    /// It copies the command's bytes.
    void add(uint pass, const Command& command);
    /// Between the last add() and the first record().
    void sort();
    void record(uint pass, gpu::CommandList& list) const;

private:
    struct Held {
        uint pass;
        std::size_t first_byte;
        Command command;
    };

    Vector<Held> held_{memory::pools::rendering};
    Vector<std::uint32_t> order_{memory::pools::rendering};
    Vector<std::byte> bytes_{memory::pools::rendering};
};

}  // namespace sprawl::graph::detail
