#pragma once

#include <sprawl/memory/pool.h>

// The engine's standard tree of pools. They exist before main() and are never destroyed.

namespace sprawl::memory {

/// Whose assets a texture, a mesh or a mask belongs to.
enum class ContentKind : std::uint8_t { environment, character, vehicle, weapon, effects, ui, adverts, video };

namespace pools {

extern constinit Pool cpu;
extern constinit Pool rendering, animation, audio, streaming, gameplay, ai, resources, physics, archives, ui;
/// Small children of `cpu` with no budgets of their own.
extern constinit Pool jobs, scripts, scratch, trace;
/// Likewise, since it cannot shrink: an open world's manifest and roads.
extern constinit Pool world;

extern constinit Pool gpu;
extern constinit Pool gpu_textures, gpu_layered_materials, gpu_render_targets, gpu_meshes, gpu_ray_tracing;
/// A child of `gpu_layered_materials`.
extern constinit Pool gpu_masks;

/// The children by kind of content, named like "gpu_textures.vehicle".
[[nodiscard]] Pool& gpu_textures_of(ContentKind kind);
[[nodiscard]] Pool& gpu_meshes_of(ContentKind kind);
[[nodiscard]] Pool& gpu_masks_of(ContentKind kind);

}  // namespace pools

/// A live pool of that name, standard or not, or null. Safe from any thread.
[[nodiscard]] Pool* find_pool(std::string_view name);

/// Fails with `not_found`, listing the pools that have budgets. Safe from any thread.
[[nodiscard]] Result<> set_budget(std::string_view pool_name, std::size_t bytes);

}  // namespace sprawl::memory
