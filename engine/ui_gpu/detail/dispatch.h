#pragma once

#include <sprawl/gpu/buffer.h>
#include <sprawl/memory/pools.h>
#include <sprawl/ui_gpu/detail/tiles_shader.h>

namespace sprawl::ui::detail {

/// What draws one batch. Keep it until the GPU has done so.
struct Dispatch {
    TileArgs args{};  ///< All but the target.
    Vector<Shared<const gpu::BufferRange>> memory{memory::pools::ui};

    [[nodiscard]] uint2 groups() const {
        return {min(args.tile_count, kTilesInARow), (args.tile_count + kTilesInARow - 1) / kTilesInARow};
    }
    [[nodiscard]] TileArgs args_for(uint image, uint2 size, bool is_linear) const {
        TileArgs aimed = args;
        aimed.target = {image};
        aimed.target_size = int2(size);
        aimed.is_linear = is_linear;
        return aimed;
    }
};

}  // namespace sprawl::ui::detail
