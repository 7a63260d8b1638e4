#include <sprawl/trace/log.h>
#include <sprawl/world/detail/budgets.h>
#include <sprawl/world/detail/texture_levels.h>

#include <ranges>

namespace sprawl::world::detail {
namespace {

namespace pools = memory::pools;

/// The rest is for the levels that are being replaced, and for the gaps in the heap's pages.
constexpr double kShareOfTextures = 0.6;
/// Of each pool that a load passes through.
constexpr double kShareForOneLoad = 0.4;
constexpr std::size_t kImageGranule = 4_KiB;

constexpr float kSharpestNeed = -16;
constexpr float kNoNeed = 16;
constexpr float kBiasStep = 0.25f;
constexpr float kKeptMips = 0.5f;  ///< A level stays until it is this much finer than is needed.

/// After every sector.
constexpr double kRefinementDeadline = 1e30;

}  // namespace

TextureLevels::TextureLevels(World& world, Transfers& transfers, scene::Scene& scene)
    : world_{world},
      infos_{world.manifest().textures},
      transfers_{transfers},
      scene_{scene},
      textures_(infos_.size(), Texture{}, pools::streaming),
      used_{infos_.size(), pools::streaming} {}

format::PartName TextureLevels::part_of(std::uint32_t index, std::uint32_t mip) const {
    return {format::PartKind::texture, infos_[index].first_part + mip};
}

std::size_t TextureLevels::bytes_of(std::uint32_t index, std::uint32_t mip) const {
    return mip == kNone ? 0 : format::texel_bytes(format::from_mip(infos_[index].header, mip)) + kImageGranule;
}

void TextureLevels::load(std::uint32_t index, std::uint32_t mip, double deadline) {
    textures_[index].loading = std::uint8_t(mip);
    transfers_.want(part_of(index, mip), deadline);
}

void TextureLevels::add_user(std::uint32_t index) {
    Texture& texture = textures_[index];
    if (texture.users++ > 0) return;
    used_.set(index);
    ++used_count_;
    texture.needed = kNoNeed;
    const std::uint32_t tail = format::tail_mip(infos_[index].header);
    const std::size_t room = std::min({share_of_budget(pools::streaming, kShareForOneLoad),
                                       share_of_budget(pools::resources, kShareForOneLoad),
                                       share_of_budget(pools::archives, kShareForOneLoad)});
    while (texture.finest < tail && bytes_of(index, texture.finest) > room) ++texture.finest;
    load(index, tail, Transfers::kOverdue);
}

void TextureLevels::remove_user(std::uint32_t index) {
    Texture& texture = textures_[index];
    if (--texture.users > 0) return;
    if (texture.loading != kNone) transfers_.cancel(part_of(index, texture.loading));
    if (texture.resident != kNone) scene_.remove_texture(index);
    texture = {};
    used_.reset(index);
    --used_count_;
    has_changed_ = true;
}

void TextureLevels::keep(std::uint32_t index) {
    if (textures_[index].is_kept) return;
    add_user(index);
    textures_[index].is_kept = has_changed_ = true;
    textures_[index].needed = 0;
}

void TextureLevels::receive(std::uint32_t part, Payload* payload) {
    const std::uint32_t index = format::texture_of_part(world_.manifest(), part);
    Texture& texture = textures_[index];
    const std::uint8_t mip = std::exchange(texture.loading, kNone);
    has_changed_ = true;
    if (payload == nullptr) {
        texture.finest = mip + 1;
        return;
    }
    texture.resident = mip;
    scene_.set_texture(index, std::move(payload->upload));
}

void TextureLevels::set_needs(std::span<const float> pixels) {
    used_.for_each([&](std::uint32_t index) {
        if (textures_[index].is_kept) return;
        const format::TextureHeader& header = infos_[index].header;
        const float side = sqrt(float(header.width) * float(header.height));
        textures_[index].needed = clamp(log2(side / max(pixels[index], 1e-6f)), kSharpestNeed, kNoNeed);
    });
    has_changed_ = true;
}

std::uint32_t TextureLevels::target_of(std::uint32_t index, float bias) const {
    const Texture& texture = textures_[index];
    const std::uint32_t tail = format::tail_mip(infos_[index].header);
    if (texture.finest > tail) return texture.resident;
    const float needed = max(texture.needed + bias, 0.0f);
    const auto resident = float(texture.resident);
    const std::uint32_t mip =
        needed >= resident && needed < resident + 1 + kKeptMips ? texture.resident : std::uint32_t(needed);
    return std::clamp<std::uint32_t>(mip, texture.finest, tail);
}

float TextureLevels::find_bias(std::size_t capacity) const {
    const auto overflows = [&](int steps) {
        std::size_t bytes = 0;
        used_.for_each(
            [&](std::uint32_t index) { bytes += bytes_of(index, target_of(index, float(steps) * kBiasStep)); });
        return bytes > capacity;
    };
    if (!overflows(0)) return 0;
    const auto steps = std::views::iota(1, int((kNoNeed - kSharpestNeed) / kBiasStep));
    return float(1 + (std::ranges::partition_point(steps, overflows) - steps.begin())) * kBiasStep;
}

void TextureLevels::update() {
    const std::size_t capacity =
        share_of_budget(pools::gpu_textures_of(memory::ContentKind::environment), kShareOfTextures);
    has_changed_ |= std::exchange(capacity_, capacity) != capacity;
    if (!std::exchange(has_changed_, false)) return;
    const float bias = find_bias(capacity);
    if (bias > 0 && !std::exchange(has_warned_, true)) {
        trace::warn(
            "the budget of 'gpu_textures' is too small for all that is in view; going on with coarser textures");
    }
    std::size_t held = 0;
    used_.for_each([&](std::uint32_t index) {
        held += bytes_of(index, std::min(textures_[index].resident, textures_[index].loading));
    });
    used_.for_each([&](std::uint32_t index) {
        const Texture& texture = textures_[index];
        const std::uint32_t target = target_of(index, bias);
        if (texture.loading != kNone || target == texture.resident) return;
        if (target > texture.resident) return load(index, target, Transfers::kOverdue);
        // A texture grows only once others have shrunk to make room for it.
        const std::size_t growth = bytes_of(index, target) - bytes_of(index, texture.resident);
        if (held + growth > capacity) return;
        held += growth;
        load(index, target, kRefinementDeadline);
    });
}

}  // namespace sprawl::world::detail
