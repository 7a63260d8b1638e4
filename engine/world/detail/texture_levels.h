#pragma once

#include <sprawl/scene/scene.h>
#include <sprawl/world/detail/bit_set.h>
#include <sprawl/world/detail/transfers.h>

namespace sprawl::world::detail {

/// Keeps each texture that has a user in the scene: first its tail, and then from the mip that its users need, as far
/// as `gpu_textures` has room.
class TextureLevels {
public:
    TextureLevels(World& world, Transfers& transfers, scene::Scene& scene);

    void add_user(std::uint32_t texture);
    void remove_user(std::uint32_t texture);
    /// Adds a user that never leaves, and that needs the first mip.
    void keep(std::uint32_t texture);
    /// `payload` is null if the load failed.
    void receive(std::uint32_t part, Payload* payload);

    /// `pixels` has for each texture the most pixels that one repeat of it can cover along a line.
    void set_needs(std::span<const float> pixels);
    /// Asks for the parts that bring the textures nearer to their needs.
    void update();

    [[nodiscard]] bool has_users() const { return used_count_ > 0; }

private:
    static constexpr std::uint8_t kNone = 0xff;

    struct Texture {
        std::uint32_t users = 0;
        float needed = 0;  ///< The mip of which a texel would fill a pixel.
        std::uint8_t resident = kNone;
        std::uint8_t loading = kNone;
        std::uint8_t finest = 0;  ///< That can be had.
        bool is_kept = false;
    };

    [[nodiscard]] std::uint32_t target_of(std::uint32_t index, float bias) const;
    [[nodiscard]] std::size_t bytes_of(std::uint32_t index, std::uint32_t mip) const;
    [[nodiscard]] format::PartName part_of(std::uint32_t index, std::uint32_t mip) const;
    /// The least that every texture must be coarsened for all to fit.
    [[nodiscard]] float find_bias(std::size_t capacity) const;
    void load(std::uint32_t index, std::uint32_t mip, double deadline);

    World& world_;
    std::span<const format::TextureInfo> infos_;
    Transfers& transfers_;
    scene::Scene& scene_;
    Vector<Texture> textures_;
    BitSet used_;
    std::uint32_t used_count_ = 0;
    std::size_t capacity_ = 0;
    bool has_changed_ = false;
    bool has_warned_ = false;
};

}  // namespace sprawl::world::detail
