#pragma once

#include <sprawl/editor/detail/project.h>
#include <sprawl/import/gltf/scene.h>

namespace sprawl::editor {

/// Keeps models from one cook to the next, since their images are slow to decode. Threads: one at a time.
class ModelShelf {
public:
    static constexpr std::size_t kMostBytes = 512'000'000;

    /// As gltf::read_scene(). The thread's read guards are asked about its files even if it is kept.
    [[nodiscard]] Result<import::gltf::Scene> read(const fs::path& path);
    /// Drops those that were not read since the last call.
    void sweep();

private:
    struct Kept {
        import::gltf::Scene scene;
        Stamps files;
        std::size_t bytes = 0;
        bool is_used = true;
    };

    std::map<fs::path, Kept> kept_;
};

}  // namespace sprawl::editor
