#pragma once

// Hardware rasterisation with vertex and fragment shaders. The renderer does without it, so it is plain: lists of
// triangles, no blending, and greater depth is nearer. shader/cpu_draw.h does the same on the CPU.

#include <sprawl/gpu/bindings.h>
#include <sprawl/gpu/detail/made_pipeline.h>

#include <optional>

namespace sprawl::gpu {

/// Feeds the vertex member that has its name. A stream that no member takes is ignored.
struct Stream {
    std::string_view name;
    VkFormat format;
    uint stride;
    bool is_per_instance = false;
};

struct DrawDesc {
    std::span<const Stream> streams;  ///< At most 16.
    std::span<const VkFormat> targets;
    VkFormat depth = VK_FORMAT_UNDEFINED;
    uint samples = 1;
    bool culls_back = false;
};

/// Threads: any job. Ownership: the GPU must have finished with it before it is destroyed.
class DrawPipeline {
public:
    /// It is slow, so call it at start-up. Fails with `bad_input`, naming what is missing, unless each member of the
    /// vertex has a stream and each of the fragment's results a target.
    template <auto Vertex, auto Fragment>
        requires shader::Linked<Vertex, Fragment>
    [[nodiscard]] static Result<DrawPipeline> create(Device& device, const DrawDesc& desc) {
        return create(device, shader::program_of<Vertex>(), shader::program_of<Fragment>(), desc);
    }

private:
    friend class Drawing;

    static Result<DrawPipeline> create(Device& device, const shader::Program& vertex, const shader::Program& fragment,
                                       const DrawDesc& desc);

    detail::MadePipeline made_;
};

struct Draw {
    uint count = 3;  ///< Of indices, or of vertices if there are none.
    uint instances = 1;
    std::span<const BufferRange> streams;  ///< In the order of the DrawDesc's.
    BufferRange indices;                   ///< Of 32 bits.
};

/// While it lives, `commands` takes only its draws. It follows all earlier commands, and all later ones follow it.
/// Threads: as `commands`, which is for the main queue.
class Drawing {
public:
    /// With `clear` the targets start as that colour and the depth as 0; without it they keep what they held.
    Drawing(CommandList& commands, std::span<const Image* const> targets, const Image* depth = nullptr,
            std::optional<float4> clear = float4{});
    Drawing(const Drawing&) = delete;
    ~Drawing();

    /// The stages share their push constants, so if both take some they must be the same.
    void draw(const DrawPipeline& pipeline, const Draw& draw, const Bindings& vertex, const Bindings& fragment);

private:
    CommandList& commands_;
};

}  // namespace sprawl::gpu
