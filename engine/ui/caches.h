#pragma once

#include <sprawl/memory/containers.h>

namespace sprawl::ui {

namespace detail {
class Cache;
}

struct Budgets {
    std::size_t mesh_bytes = 8_MB;
    std::size_t glyph_bytes = 2_MB;
    std::size_t batch_bytes = 16_MB;  ///< The most that one movie may come to in one viewport.
};

struct CacheUse {
    std::size_t bytes = 0;
    std::uint64_t hits = 0, misses = 0, evictions = 0;
};

/// The render side's meshes and glyphs. Each cache takes its budget from the UI's pool at the start, and makes room by
/// dropping what was used longest ago. What is dropped, or too large, is made again: the picture is the same.
/// Threads: any number of scenes may use it at once.
class Caches {
public:
    explicit Caches(const Budgets& budgets = {});
    ~Caches();

    [[nodiscard]] const Budgets& budgets() const { return budgets_; }
    [[nodiscard]] CacheUse mesh_use() const;
    [[nodiscard]] CacheUse glyph_use() const;

    /// For the classes of this folder.
    [[nodiscard]] detail::Cache& meshes() const { return *meshes_; }
    [[nodiscard]] detail::Cache& glyphs() const { return *glyphs_; }

private:
    Budgets budgets_;
    Unique<detail::Cache> meshes_, glyphs_;
};

}  // namespace sprawl::ui
