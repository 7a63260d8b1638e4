#pragma once

#include <sprawl/gpu/command_list.h>
#include <sprawl/gpu/queue_role.h>

namespace sprawl::gpu::detail {

/// A command list with a pool of its own, so that any one job may record it.
class PooledList {
public:
    PooledList() = default;
    PooledList(const PooledList&) = delete;
    ~PooledList() { destroy(); }

    /// Forgets what it held, with which the GPU must have finished.
    [[nodiscard]] Result<> begin(const Context& context, QueueRole role);
    [[nodiscard]] Result<> end();

    [[nodiscard]] CommandList& commands() { return commands_; }
    [[nodiscard]] QueueRole role() const { return role_; }

private:
    [[nodiscard]] Result<> create(const Context& context);
    void destroy();

    VkDevice device_ = VK_NULL_HANDLE;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    QueueRole role_ = QueueRole::main;
    CommandList commands_;
};

}  // namespace sprawl::gpu::detail
