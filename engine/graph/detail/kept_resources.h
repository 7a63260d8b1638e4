#pragma once

#include <sprawl/gpu/frame.h>
#include <sprawl/graph/detail/resource.h>

#include <array>
#include <optional>

namespace sprawl::graph::detail {

/// Owns the resources that last from frame to frame.
class KeptResources {
public:
    explicit KeptResources(gpu::Device& device) : device_{device} {}

    /// Finds or makes the memory behind `resource`.
    [[nodiscard]] Result<> bind(Resource& resource, gpu::Frame& frame);
    /// Frees those that were not bound since the last call.
    void end_frame(gpu::Frame& frame);
    /// Of one view, or of all.
    void forget_contents(std::optional<std::string_view> view = {});

private:
    struct Entry {
        std::string_view name;
        std::string_view view;
        uint copy = 0;
        Shape shape;
        gpu::Buffer buffer{};
        gpu::Image image{};
        bool is_valid = false;
        bool is_bound = false;
    };

    gpu::Device& device_;
    std::array<std::optional<Entry>, 448> entries_;  ///< Fixed, because resources point into it.
};

}  // namespace sprawl::graph::detail
