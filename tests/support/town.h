// A small cooked world for tests of streaming. Link Sprawl::cook, and start a scheduler first.
#pragma once

#include "support/temporary_folder.h"

#include <sprawl/cook/cook.h>
#include <sprawl/cook/world_file.h>
#include <sprawl/trace/log.h>

#include <mutex>
#include <random>

namespace sprawl::test {

/// Blocks of 100 m, from the origin eastwards and southwards. Each has a plate of its own that is seen from 300 m,
/// and props and a lamp that are seen from 40 to 120 m. Only the first block's props have a texture.
class Town final : public prefab::WorldSource {
public:
    static constexpr float kBlockMetres = 100;
    static constexpr std::uint32_t kPropsInABlock = 70;

    explicit Town(std::uint32_t blocks_across) : blocks_across_{blocks_across} {
        shared.materials.resize(2);
        shared.materials[1].base_colour_map.texture = 0;
        shared.images.push_back({.width = 4, .height = 4, .rgba = std::vector<std::uint8_t>(64, 200)});
        shared.meshes = {plate(1, 0), plate(2, 1)};
    }

    const prefab::WorldFacts& facts() const override { return world_facts; }
    const prefab::Library& library() const override { return shared; }
    const prefab::RoadNetwork& roads() const override { return roads_; }
    std::size_t prefab_count() const override { return std::size_t{blocks_across_} * blocks_across_ + 1; }

    prefab::Prefab build_prefab(std::size_t block) const override {
        if (block + 1 == prefab_count()) return extras;
        std::mt19937 random{unsigned(block)};
        const auto up_to = [&](float most) { return float(random() % 1024) / 1024 * most; };
        const std::size_t column = block % blocks_across_, row = block / blocks_across_;
        const auto somewhere = [&] {
            return Metres3{(double(column) + up_to(1)) * kBlockMetres, up_to(5),
                           (double(row) + up_to(1)) * kBlockMetres};
        };
        prefab::Prefab prefab{.meshes = {plate(20 + up_to(10), 0)}};
        prefab.nodes.push_back({.position = somewhere(), .streaming_distance = 300});
        for (std::uint32_t prop = 0; prop < kPropsInABlock; ++prop) {
            prefab.nodes.push_back({.mesh = {prefab::MeshRef::Owner::library, block == 0 ? 1u : 0u},
                                    .position = somewhere(),
                                    .streaming_distance = 40 + up_to(80)});
        }
        prefab.lights.push_back({somewhere(), {.intensity = float3(100.0f), .range = 10}, 80});
        return prefab;
    }

    /// Gives the file's path.
    std::string cook_into(const TemporaryFolder& folder) const {
        const std::string path = folder / "town.world";
        if (const auto report = cook::cook(*this, path); !report)
            throw std::runtime_error{report.error().message.c_str()};
        return path;
    }

    static prefab::Mesh plate(float side, std::uint32_t material) {
        const float3 up{0, 1, 0};
        return {.levels = {{{.vertices = {{{0, 0, 0}, up}, {{0, 0, side}, up}, {{side, 0, 0}, up}},
                             .indices = {0, 1, 2},
                             .materials = {material}}}}};
    }

    prefab::WorldFacts world_facts;
    prefab::Library shared;
    prefab::Prefab extras;

private:
    std::uint32_t blocks_across_;
    prefab::RoadNetwork roads_;
};

/// Changes one byte in the middle of a part.
inline void damage_part(const std::string& path, format::PartName name) {
    const format::Part part = *cook::WorldFile::open(path).value().table().find(name);
    const auto place = std::streamoff(part.offset + part.stored_bytes / 2);
    std::fstream file{path, std::ios::in | std::ios::out | std::ios::binary};
    const int byte = file.seekg(place).get();
    file.seekp(place).put(char(~byte));
}

/// Collects the log for as long as it lives.
class CapturedLog {
public:
    CapturedLog() { lines_.clear(); }
    CapturedLog(const CapturedLog&) = delete;
    ~CapturedLog() { trace::set_log_sink(before_); }

    [[nodiscard]] std::vector<std::string> lines() const {
        const std::scoped_lock lock{mutex_};
        return lines_;
    }

private:
    static inline std::mutex mutex_;
    static inline std::vector<std::string> lines_;
    trace::LogSink before_ = trace::set_log_sink([](trace::Level, std::string_view line) {
        const std::scoped_lock lock{mutex_};
        lines_.emplace_back(line);
    });
};

}  // namespace sprawl::test
