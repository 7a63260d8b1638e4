#pragma once

#include <sprawl/import/authoring/layout.h>
#include <sprawl/prefab/memo.h>

#include <mutex>

namespace sprawl::import::authoring {

/// A world's city. If a memo knows its outline, it is planned only when more is asked of it.
/// Threads: any. Ownership: the plan outlives it.
class IncludedCity {
public:
    struct Outline {
        prefab::WorldFacts facts;
        prefab::Library library;  ///< Its meshes and images are empty.
        city::HeightField ground;
        std::size_t tiles = 0;
    };

    IncludedCity(const CityPlan& plan, unsigned workers, prefab::Memo* memo);

    /// Of its settings, and of the bytes of its map, its fonts and its style.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    [[nodiscard]] const Outline& outline() const { return outline_; }
    /// Throws prefab::SourceFailure.
    [[nodiscard]] const prefab::WorldSource& source() const;

private:
    [[nodiscard]] city::Description describe() const;

    const CityPlan& plan_;
    unsigned workers_;
    std::uint64_t hash_;
    Outline outline_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<prefab::WorldSource> source_;
};

}  // namespace sprawl::import::authoring
