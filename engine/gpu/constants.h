#pragma once

#include <sprawl/gpu/bindings.h>
#include <sprawl/shader/constants.h>

namespace sprawl::gpu {

/// A ConstantBuffer<T, kLayout> on the GPU, with the setters of shader::Constants. Commands that were recorded before
/// a change keep the old values.
/// Threads: one job at a time, and one queue. Ownership: the GPU must have finished with it before it is destroyed.
template <class T, Layout kLayout = Layout::std140>
class Constants : public shader::Constants<T, kLayout> {
public:
    /// Fails with `device` when memory is short.
    [[nodiscard]] static Result<Constants> create(Device& device, memory::Pool& pool, const T& value = {}) {
        Constants made{value};
        made.buffer_ = SPRAWL_TRY(Buffer::create(device, pool, made.bytes().size()));
        return made;
    }

    /// Records an upload, if anything has been set since the last. gpu::bind() calls it.
    const BufferRange& upload(CommandList& commands) {
        if (!this->is_dirty()) return buffer_.range();
        commands.full_barrier();
        commands.update(buffer_.range(), this->bytes());
        commands.full_barrier();
        this->mark_clean();
        ++upload_count_;
        return buffer_.range();
    }

    [[nodiscard]] std::uint64_t upload_count() const { return upload_count_; }

private:
    explicit Constants(const T& value) : shader::Constants<T, kLayout>{value} {}

    Buffer buffer_;
    std::uint64_t upload_count_ = 0;
};

template <class T, Layout kLayout>
struct detail::Bindable<ConstantBuffer<T, kLayout>> {
    using Type = Constants<T, kLayout>&;
};

}  // namespace sprawl::gpu
