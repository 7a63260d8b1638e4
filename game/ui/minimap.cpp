#include <sprawl/core/hash.h>
#include <sprawl/format/minimap.h>
#include <sprawl/format/surface_kind.h>
#include <sprawl/game/ui/hud_movie.h>
#include <sprawl/game/ui/minimap.h>
#include <sprawl/memory/scratch.h>

namespace sprawl::game {
namespace {

constexpr std::size_t kUsualTiles = 256;
constexpr uint kSide = 256;
constexpr float kPixelMetres = 2;
constexpr float kHalfSheet = kSide * kPixelMetres / 2;
/// Sheets are centred on a grid, so a picture depends on where the player is and not on how they came.
constexpr float kGridMetres = 64;
static_assert(kMapReachMetres + kGridMetres <= kHalfSheet, "the map would run out before the next is painted");

float4 colour_of(format::SurfaceKind kind) {
    switch (kind) {
        using enum format::SurfaceKind;
        case road:
            return ui::rgb(0x7fa6c9, 0.95f);
        case building:
        case model:
            return ui::rgb(0x2b2f55, 0.9f);
        case water:
            return ui::rgb(0x0f4f86, 0.9f);
        case foliage:
            return ui::rgb(0x1c5a4a, 0.9f);
        default:
            return {};
    }
}

}  // namespace

ui::Picture Minimap::paint(float2 centre, const Tiles& tiles) {
    memory::Scratch scratch;
    Vector<std::uint8_t> kinds(std::size_t{kSide} * kSide, 0, scratch);
    const format::MapSheet sheet{centre - kHalfSheet, kPixelMetres, uint2(kSide), {kinds.data(), kinds.size()}};
    for (const Tile& one : tiles) sheet.paint(one.tile, one.pixels);
    std::array<uint, format::kSurfaceKindCount> colours{};
    for (uint kind = 0; kind < colours.size(); ++kind)
        colours[kind] = ui::Bitmap::pack(colour_of(format::SurfaceKind(kind)));
    auto bitmap = make_shared_in<ui::Bitmap>(memory::pools::ui, sheet.size);
    std::ranges::transform(kinds, bitmap->pixels.begin(), [&](std::uint8_t kind) { return colours[kind]; });
    return {std::move(bitmap), ui::translation(sheet.corner) * ui::scaling(float2(kPixelMetres))};
}

Minimap::Minimap(const format::Manifest& manifest, const world::Streamer& streamer) : streamer_{streamer} {
    for (std::uint32_t index = 0; index < manifest.sectors.size(); ++index) {
        const format::SectorInfo& sector = manifest.sectors[index];
        if (sector.minimap_pixels > 0)
            tiled_.push_back(
                {{{sector.bounds.low.x, sector.bounds.low.z}, {sector.bounds.high.x, sector.bounds.high.z}},
                 index,
                 sector.minimap_pixels});
    }
    near_.reserve(tiled_.size());
    tiles_->reserve(kUsualTiles);
}

void Minimap::follow(float2 place, const Shared<ui::Movie>& movie, jobs::Builder* waiting) {
    const float2 centre = round(place / kGridMetres) * kGridMetres;
    if (std::exchange(centre_, centre) != centre) {
        near_.clear();
        std::ranges::copy_if(tiled_, std::back_inserter(near_), [&](const Tiled& one) {
            return max_lane(abs(clamp(centre, one.bounds.low, one.bounds.high) - centre)) < kHalfSheet;
        });
    }
    std::uint64_t wanted = std::bit_cast<std::uint64_t>(centre);
    for (const Tiled& one : near_) wanted = hash_combine(wanted, streamer_.sector(one.sector).has_value());
    if (!painting_.is_done() || std::exchange(painted_, wanted) == wanted) return;

    for (const Tiled& one : near_) {
        if (const auto view = streamer_.sector(one.sector))
            tiles_->push_back({view->nodes.minimap, one.pixels, view->nodes.storage});
    }
    jobs::Builder chain{jobs::Priority::background};
    chain.add("ui.minimap", [centre, movie, tiles = tiles_] {
        movie->port().set("map", paint(centre, *tiles));
        tiles->clear();
    });
    painting_ = chain.finish();
    if (waiting != nullptr) waiting->wait_for(painting_);
}

}  // namespace sprawl::game
