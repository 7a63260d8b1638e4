#include <sprawl/core/hash.h>
#include <sprawl/effects/detail/rain.h>

namespace sprawl::effects::detail {
namespace {

/// Farther lattices have fewer and larger drops, each of which stands for several.
struct Lattice {
    float nearest;  ///< Drops fade in up to twice this distance,
    float reach;    ///< and out towards this one.
    float drops_in_a_cell;
    float radius;
    float exposure;  ///< In shutter times.
    float opacity;
};
constexpr std::array<Lattice, Rain::kLayers - 1> kLattices{
    {{8, 42, 48, 0.0075f, 4, 0.2f}, {2.5f, 16, 32, 0.003f, 2.4f, 0.2f}, {0.4f, 6, 8, 0.0012f, 1.4f, 0.17f}}};
constexpr int kCellsInReach = 5;

/// One axis of a lattice: the cell that holds the eye, and how far into it the eye is.
struct Footing {
    Footing(double metres, float cell_size)
        : cell{std::int64_t(std::floor(metres / cell_size))}, within{float(metres - double(cell) * cell_size)} {}

    std::int64_t cell;
    float within;
};

std::uint64_t seed_of(std::int64_t x, std::int64_t y, std::int64_t z) {
    return hash_mix(std::uint64_t(x) * 0xd1342543de82ef95 + std::uint64_t(y) * 0xaf251af3b0f025b5 + std::uint64_t(z));
}

std::uint32_t write_drops(const Moment& moment, const Lattice& lattice, int part, std::span<scene::Sprite> sprites) {
    const float size = lattice.reach / kCellsInReach;
    const Metres3 eye = to_metres(moment.origin);
    const Footing x{eye.x - kRainVelocity.x * moment.seconds, size}, y{eye.y - kRainVelocity.y * moment.seconds, size},
        z{eye.z - kRainVelocity.z * moment.seconds, size};
    const float3 relative = kRainVelocity - moment.camera_velocity;
    // At speed a true streak would cross the screen, and look like a scratch on it.
    const float shortening = min(sqrt(length(kRainVelocity) / (length(relative) + 1e-3f)), 1.0f);
    const float3 streak = relative * (kShutterSeconds * lattice.exposure * shortening);
    // A longer streak spreads the same light.
    const float opacity = lattice.opacity * shortening;
    const float margin = 0.5f * length(streak);
    const int drops = int(ceil(lattice.drops_in_a_cell * moment.density));

    std::uint32_t count = 0;
    constexpr int kSide = 2 * kCellsInReach + 1;
    for (int index = part; index < kSide * kSide * kSide; index += Rain::kPartsOfALayer) {
        const int3 cell = int3(index % kSide, index / kSide % kSide, index / (kSide * kSide)) - kCellsInReach;
        const float3 corner = float3(cell) * size - float3(x.within, y.within, z.within);
        const float3 gap = max(abs(corner + size / 2) - size / 2, 0.0f);
        if (dot(gap, gap) > lattice.reach * lattice.reach) continue;
        if (!moment.shows(corner + size / 2, float3(size / 2), margin)) continue;
        const std::uint64_t seed = seed_of(x.cell + cell.x, y.cell + cell.y, z.cell + cell.z);
        // Rain comes in sheets, each a few cells across.
        const float sheet =
            four_shares(seed_of((x.cell + cell.x) >> 1, (y.cell + cell.y) >> 2, (z.cell + cell.z) >> 1)).x;
        const float gust = 0.35f + 1.3f * sheet * sheet;
        for (int drop = 0; drop < drops; ++drop) {
            const float4 shares = four_shares(hash_mix(seed + std::uint64_t(drop)));
            const float3 middle = corner + float3(shares.xyz) * size;
            const float metres = length(middle);
            const float presence = min(min(metres / lattice.nearest - 1, 4 - 4 * metres / lattice.reach), 1.0f);
            if (presence <= 0 || !moment.shows(middle, margin)) continue;
            if (count == sprites.size()) return count;
            const float3 own_streak = streak * (0.5f + 0.5f * shares.w);
            sprites[count++] = {.position = middle + own_streak * 0.5f,
                                .radius = lattice.radius * (0.6f + 0.8f * shares.w * shares.w),
                                .streak = own_streak,
                                .opacity = opacity * presence * gust * (0.3f + 1.2f * shares.w * shares.w),
                                .shape = scene::SpriteShape::rain};
        }
    }
    return count;
}

/// Only the renderer knows the height of the ground, so these are cells of the map.
std::uint32_t write_splashes(const Moment& moment, int part, std::span<scene::Sprite> sprites) {
    constexpr int kReachInCells = 8, kSide = 2 * kReachInCells + 1;
    constexpr float kSize = 2, kReach = kSize * kReachInCells, kInACell = 14;
    constexpr double kLifetime = 0.2;
    const Metres3 eye = to_metres(moment.origin);
    const Footing x{eye.x, kSize}, z{eye.z, kSize};
    const Footing clock{moment.seconds / kLifetime, 1};
    const int splashes = int(ceil(kInACell * moment.density));

    std::uint32_t count = 0;
    for (int index = part; index < kSide * kSide; index += Rain::kPartsOfALayer) {
        const int2 cell = int2(index % kSide, index / kSide) - kReachInCells;
        const float3 corner{float(cell.x) * kSize - x.within, 0.0f, float(cell.y) * kSize - z.within};
        if (!moment.shows(corner + kSize / 2, float3(kSize / 2, kReach, kSize / 2), 0)) continue;
        const std::uint64_t seed = seed_of(x.cell + cell.x, 0, z.cell + cell.y);
        for (int splash = 0; splash < splashes && count < sprites.size(); ++splash) {
            const std::uint64_t own = hash_mix(seed + std::uint64_t(splash));
            const float age = clock.within + four_shares(own).x;
            const std::uint64_t bits = hash_mix(own + std::uint64_t(clock.cell + (age >= 1)));
            const float4 shares = four_shares(bits);
            const float3 position = corner + float3(shares.x, 0.0f, shares.y) * kSize;
            const float presence = min(3 - 3 * length(position) / kReach, 1.0f);
            if (presence <= 0) continue;
            sprites[count++] = {.position = position,
                                .radius = 0.03f + 0.045f * shares.z * shares.z,
                                .opacity = 0.3f * presence,
                                .age = frac(age),
                                .seed = uint(bits >> 32),
                                .shape = scene::SpriteShape::splash};
        }
    }
    return count;
}

}  // namespace

void Rain::plan(const Moment& moment, jobs::Builder& chain) {
    counts_ = {};
    if (!moment.is_raining) return;
    for (std::size_t part = 0; part < kParts; ++part) {
        chain.add_parallel("effects.rain", [this, &moment, part] {
            const auto room = std::span{sprites_}.subspan(part * kSpritesInAPart, kSpritesInAPart);
            const auto [layer, within] = std::div(int(part), kPartsOfALayer);
            counts_[part] = layer == 0 ? write_splashes(moment, within, room)
                                       : write_drops(moment, kLattices[layer - 1], within, room);
        });
    }
}

void Rain::publish(Vector<scene::Sprite>& sprites) const {
    for (std::size_t part = 0; part < kParts; ++part) {
        const scene::Sprite* const first = sprites_.data() + part * kSpritesInAPart;
        sprites.insert(sprites.end(), first, first + counts_[part]);
    }
}

}  // namespace sprawl::effects::detail
