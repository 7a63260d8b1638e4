#pragma once

#include <sprawl/gpu/buffer.h>
#include <sprawl/jobs/blocking_thread.h>

#include <condition_variable>
#include <mutex>

struct VmaVirtualBlock_T;

namespace sprawl::gpu::detail {

struct Page {
    ~Page();

    Buffer buffer;
    VmaVirtualBlock_T* ranges = nullptr;
};

/// Makes and destroys a heap's pages on a thread of its own, since a driver takes milliseconds over either.
/// It keeps one or two in reserve, for as long as the pool's budget allows. Threads: one job at a time.
class PageSupply {
public:
    PageSupply(Device& device, memory::Pool& pool, std::uint32_t type_bits);
    ~PageSupply();

    /// An empty page of at least `bytes`. It waits for the driver only if none in reserve will do.
    [[nodiscard]] Result<Unique<Page>> take(std::uint64_t bytes);
    void give_back(Unique<Page> page);
    [[nodiscard]] bool has_reserve();

private:
    [[nodiscard]] Result<Unique<Page>> make(std::uint64_t bytes) const;
    void run();

    Device& device_;
    memory::Pool& pool_;
    std::uint32_t type_bits_;
    std::uint64_t page_bytes_;

    std::mutex mutex_;
    std::condition_variable changed_;
    StaticVector<Unique<Page>, 2> reserve_;
    Vector<Unique<Page>> unwanted_;
    bool has_work_ = true;
    bool is_making_ = false;
    bool is_closing_ = false;
    std::optional<jobs::BlockingThread> thread_;
};

}  // namespace sprawl::gpu::detail
