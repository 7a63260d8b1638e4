#pragma once

#include <sprawl/gpu/bindings.h>
#include <sprawl/gpu/buffer.h>
#include <sprawl/gpu/ray_structure.h>
#include <sprawl/graph/handles.h>
#include <sprawl/shader/language.h>
#include <sprawl/shader/program.h>

#include <cstddef>
#include <span>

namespace sprawl::graph {

namespace detail {
class Phase;
enum class Access : std::uint8_t { read = 1, write = 2, modify = 3 };
}  // namespace detail

/// One step of a frame. Naming a resource both declares its use and gives what the shader takes. The commands of a pass
/// may overlap each other, so what must follow a write goes in the next pass. A pass ends when the next begins.
/// Threads: as its Graph.
class Pass {
public:
    Pass(detail::Phase& phase, uint index) : phase_{phase}, index_{index} {}

    template <class Texel>
    [[nodiscard]] Texture2D<Texel> read(Image<Texel> image) {
        return {use_image(image.id, Access::read)};
    }
    template <class Texel>
    [[nodiscard]] RWTexture2D<Texel> write(Image<Texel> image) {
        return {use_image(image.id, Access::write)};
    }
    template <class Texel>
    [[nodiscard]] RWTexture2D<Texel> modify(Image<Texel> image) {
        return {use_image(image.id, Access::modify)};
    }

    template <class Element>
    Ptr<const Element> read(Buffer<Element> buffer) {
        return Ptr<const Element>::from_address(use_buffer(buffer.id, Access::read).address);
    }
    template <class Element>
    [[nodiscard]] Ptr<Element> write(Buffer<Element> buffer) {
        return Ptr<Element>::from_address(use_buffer(buffer.id, Access::write).address);
    }
    template <class Element>
    [[nodiscard]] Ptr<Element> modify(Buffer<Element> buffer) {
        return Ptr<Element>::from_address(use_buffer(buffer.id, Access::modify).address);
    }

    /// Sets every 32-bit word.
    template <class Element>
    void fill(Buffer<Element> buffer, uint word) {
        fill_words(buffer.id, word);
    }
    /// Sets the first elements, up to 64 KiB of them.
    template <class Element>
    void set(Buffer<Element> buffer, std::span<const std::type_identity_t<Element>> elements) {
        set_bytes(buffer.id, std::as_bytes(elements));
    }

    /// A copy, of any size, in the host's memory. Shaders read that slowly, so read it once.
    template <class Element>
    [[nodiscard]] Ptr<const Element> upload(std::span<const Element> elements) {
        return Ptr<const Element>::from_address(stage_bytes(std::as_bytes(elements)));
    }

    /// Runs at least `threads` invocations: whole groups, so the shader checks its bounds.
    template <auto Entry>
    void dispatch_over(uint2 threads, const shader::ArgsOf<Entry>& args) {
        dispatch(shader::program_of<Entry>(), threads, std::as_bytes(std::span{&args, 1}));
    }
    template <auto Entry>
    void dispatch_over(uint threads, const shader::ArgsOf<Entry>& args) {
        dispatch_over<Entry>(uint2{threads, 1u}, args);
    }
    /// For a shader that takes constant buffers or other bound resources. The graph does not see those, so its own go
    /// in the struct of arguments.
    template <auto Entry>
    void dispatch_bound(uint2 threads, const gpu::BoundTo<Entry>& given) {
        const shader::Program& program = shader::program_of<Entry>();
        if (gpu::CommandList* commands = list_for(program))
            dispatch(*commands, program, threads, gpu::bind<Entry>(*commands, given));
    }
    /// Takes the group counts from the uint3 that starts `groups[element]`.
    template <auto Entry, class Element>
    void dispatch_indirect(Buffer<Element> groups, uint element, const shader::ArgsOf<Entry>& args) {
        dispatch_indirect(shader::program_of<Entry>(), groups.id, element * sizeof(Element),
                          std::as_bytes(std::span{&args, 1}));
    }

    /// Fills acceleration structures. The graph does not see them, so name a buffer that stands for them. Which they
    /// are need be known only when the pass is consumed.
    void build(std::span<const gpu::StructureBuild> builds);

private:
    using Access = detail::Access;

    uint use_image(uint id, Access access);
    gpu::BufferRange use_buffer(uint id, Access access);
    std::uint64_t stage_bytes(std::span<const std::byte> bytes);
    void fill_words(uint id, uint word);
    void set_bytes(uint id, std::span<const std::byte> bytes);
    void dispatch(const shader::Program& program, uint2 threads, std::span<const std::byte> args);
    /// Null unless the pass is being recorded.
    gpu::CommandList* list_for(const shader::Program& program);
    void dispatch(gpu::CommandList& commands, const shader::Program& program, uint2 threads,
                  const gpu::Bindings& bindings);
    void dispatch_indirect(const shader::Program& program, uint id, std::size_t offset,
                           std::span<const std::byte> args);

    detail::Phase& phase_;
    uint index_;
};

}  // namespace sprawl::graph
