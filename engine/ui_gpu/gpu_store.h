#pragma once

#include <sprawl/gpu/buffer.h>
#include <sprawl/shader/program.h>
#include <sprawl/ui/backend.h>

#include <mutex>

namespace sprawl::ui {

namespace detail {
struct Dispatch;
}

/// The UI's shaders, to make their pipelines at start-up.
[[nodiscard]] shader::ProgramList programs();

/// The device's copies of batches and bitmaps. Each is written once, straight from the job that records it, so scenes
/// may be submitted in any order; and it is freed when neither its original nor any list has a use for it.
/// Threads: any number of lists may use it at once. Ownership: the device outlives it, and it outlives the lists.
class GpuStore {
public:
    /// What does not fit in `bytes` gets memory of its own from the driver, which a frame may have to wait for.
    [[nodiscard]] static Result<Unique<GpuStore>> create(gpu::Device& device, std::size_t bytes = 8_MB);
    GpuStore(gpu::Device& device, gpu::Buffer buffer);
    ~GpuStore();

    [[nodiscard]] gpu::Device& device() const { return device_; }
    /// For the back ends of this folder.
    [[nodiscard]] Result<detail::Dispatch> dispatch_for(const Shared<const Batch>& batch);

private:
    struct Copy {
        const void* address;
        Weak<const void> original;
        std::uint64_t serial;
        Shared<const gpu::BufferRange> range;  ///< Lists share it.
        gpu::Buffer own;
    };

    /// `fill` writes the bytes if there is no copy yet.
    [[nodiscard]] Result<Shared<const gpu::BufferRange>> copy_of(const Shared<const void>& original,
                                                                 std::uint64_t serial, std::size_t bytes, auto fill);
    void free_unused();

    gpu::Device& device_;
    gpu::Buffer buffer_;
    std::mutex mutex_;
    Vector<Copy> copies_{memory::pools::ui};  ///< Those in `buffer_` first, by their offsets.
};

}  // namespace sprawl::ui
