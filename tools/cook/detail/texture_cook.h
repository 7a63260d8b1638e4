#pragma once

#include <sprawl/core/result.h>
#include <sprawl/prefab/world_source.h>

namespace sprawl::cook::detail {

/// Image `index` of the library with all its mips, in format/texture.h's layout. Alpha is kept only where a material
/// uses it. Fails with `bad_input`, whose message gives only the cause.
[[nodiscard]] Result<std::vector<std::byte>> cook_texture(const prefab::Library& library, std::size_t index);

struct AlphaUse {
    bool is_kept = false;  ///< Some material tests it or blends by it.
    float threshold = 0;   ///< Below this some material drops pixels; 0 if none does.
};
[[nodiscard]] AlphaUse alpha_use(const prefab::Library& library, std::size_t index);

/// The next smaller mip: the mean over each texel's area, in linear light. `weigh_by_alpha` keeps the colour of
/// unseen texels from bleeding.
[[nodiscard]] prefab::Image halve(const prefab::Image& image, bool weigh_by_alpha);

}  // namespace sprawl::cook::detail
