#include <sprawl/ai/detail/piece_grid.h>
#include <sprawl/ai/signal_lamps.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/signal_shape.h>

namespace sprawl::ai {
namespace {

using namespace detail;
using format::kSignalColours;

constexpr float kReach = 260;
constexpr int kCellShift = 8;
/// The three of Light, and then red with leave to walk.
constexpr std::uint32_t kAspects = 4, kWalk = 3;
constexpr uint kSides = 8, kDiscs = format::kSignalHeads.size() * kSignalColours.size() + 2;
constexpr uint kTrianglesOfADisc = kSides - 2, kClusters = 2, kDiscsInACluster = kDiscs / kClusters;
static_assert(kDiscs % kClusters == 0 && kDiscsInACluster * kTrianglesOfADisc <= format::kMaxClusterTriangles);

format::MeshHeader mesh_header() {
    format::MeshHeader header{};
    header.level_count = 1;
    header.cluster_count = header.levels[0].cluster_count = kClusters;
    header.triangle_count = kDiscs * kTrianglesOfADisc;
    header.vertex_count = kDiscs * kSides;
    format::lay_out(header);
    return header;
}

void write_lenses(std::uint32_t aspect, uint material, std::span<std::byte> bytes) {
    constexpr float kProud = 0.015f, kUnlit = 0.003f, kWalkFace = 0.125f, kGamma = 2.2f;
    const format::MeshHeader header = mesh_header();
    std::memcpy(bytes.data(), &header, sizeof header);
    const format::MutableMeshView mesh{bytes};
    for (uint cluster = 0; cluster < kClusters; ++cluster) {
        const uint triangles = kDiscsInACluster * kTrianglesOfADisc;
        mesh.clusters[cluster] = {{},       {}, cluster * kDiscsInACluster * kSides, cluster * triangles, triangles,
                                  material, 0};
    }
    uint discs = 0;
    const auto add_disc = [&](float3 middle, float3 normal, float radius, float3 colour) {
        const uint first = discs * kSides, packed = pack_unorm4x8(float4(pow(colour, 1 / kGamma), 1.0f));
        const uint in_cluster = discs % kDiscsInACluster * kSides;
        const float3 up{0, 1, 0}, across = cross(up, normal);
        for (uint side = 0; side < kSides; ++side) {
            const float angle = 2 * kPi * (float(side) + 0.5f) / kSides;
            mesh.positions[first + side] = middle + (across * cos(angle) + up * sin(angle)) * radius;
            mesh.attributes[first + side] = {format::pack_normal(normal), packed, {}};
            if (side >= 2) {
                mesh.triangles[discs * kTrianglesOfADisc + side - 2] =
                    format::pack_triangle(uint3(0, side - 1, side) + in_cluster, 0);
            }
        }
        ++discs;
    };
    for (const format::SignalHead& head : format::kSignalHeads) {
        const float3 normal{0, 0, head.faces_back ? -1.0f : 1.0f};
        for (std::uint32_t lens = 0; lens < kSignalColours.size(); ++lens) {
            const float3 rise{0, format::kSignalLensPitch * (1 - float(lens)), 0};
            add_disc(head.middle + rise + normal * (format::kSignalLensDepth + kProud), normal,
                     1.1f * format::kSignalLensRadius, kSignalColours[lens] * (lens == aspect % kWalk ? 1 : kUnlit));
        }
    }
    const float3 walk_face = format::kWalkBox + float3(-kWalkFace, 0.21f, 0), left{-1, 0, 0};
    add_disc(walk_face, left, 0.2f, {});
    add_disc(walk_face + left * kProud, left, 0.1f, kSignalColours[aspect == kWalk ? 2 : 0]);
    format::fit_boxes(mesh);
}

std::uint32_t aspect_of(const Life& life, const format::Signal& signal) {
    return life.shows_walk(signal) ? kWalk : std::to_underlying(life.light(signal));
}

}  // namespace

SignalLamps::SignalLamps(const format::Manifest& manifest, const format::Roads& roads, scene::Scene& scene)
    : signals_{roads.signals}, scene_{scene}, is_shown_(roads.signals.size(), false, memory::pools::ai) {
    if (signals_.empty() || signals_[0].material >= manifest.materials.size()) return;
    Vector<Piece> pieces{memory::pools::ai};
    for (std::uint32_t id = 0; id < signals_.size(); ++id)
        add_pieces(pieces, id, 1, 0, [&](float) { return signals_[id].foot; });
    grid_ = make_unique_in<PieceGrid>(memory::pools::ai, pieces, kCellShift, memory::pools::ai);

    const std::size_t each = format::mesh_bytes(mesh_header());
    const auto bytes = memory::SharedBytes::allocate(memory::pools::rendering, kAspects * each);
    std::ranges::fill(bytes.span(), std::byte{});
    for (std::uint32_t aspect = 0; aspect < kAspects; ++aspect) {
        write_lenses(aspect, signals_[0].material, bytes.span().subspan(aspect * each));
    }
    geometry_ = scene.add_geometry(bytes);
}

SignalLamps::~SignalLamps() {
    clear();
    if (geometry_) scene_.remove_geometry(*geometry_);
}

void SignalLamps::show(const Life& life, std::span<const WorldPosition> eyes) {
    if (!geometry_) return;
    const auto is_within = [&](std::uint32_t signal, float reach) {
        return std::ranges::any_of(
            eyes, [&](WorldPosition eye) { return length(offset_between(eye, signals_[signal].foot)) < reach; });
    };
    const auto stale = std::ranges::remove_if(shown_, [&](const Shown& shown) {
        if (is_within(shown.signal, 1.1f * kReach) && shown.aspect == aspect_of(life, signals_[shown.signal]))
            return false;
        remove(shown);
        return true;
    });
    shown_.erase(stale.begin(), stale.end());
    // If there are too many, the nearest come first.
    for (const float reach : {kReach / 3, kReach}) {
        const auto offer = [&](const Piece& piece) {
            if (!is_shown_[piece.id] && is_within(piece.id, reach)) add(piece.id, aspect_of(life, signals_[piece.id]));
        };
        for (const WorldPosition eye : eyes) grid_->for_each_near(eye, reach, offer);
    }
}

void SignalLamps::add(std::uint32_t index, std::uint32_t aspect) {
    constexpr float3 kGlowPlace{-3.75f, 5.6f, 0.8f};
    constexpr float kCandela = 120, kGlowRange = 12;
    if (shown_.size() == kMostShown) return;
    const format::Signal& signal = signals_[index];
    const float2 facing{signal.facing[0], signal.facing[1]};
    const Quat rotation = cast::facing(heading_of(facing));
    const std::optional<scene::InstanceId> lenses =
        scene_.add_instance({.geometry = *geometry_,
                             .mesh_offset = aspect * std::uint32_t(format::mesh_bytes(mesh_header())),
                             .position = signal.foot,
                             .rotation = rotation,
                             .kind = format::SurfaceKind::prop});
    if (!lenses) return;
    const format::Light glow{.intensity = kSignalColours[aspect % kWalk] * kCandela,
                             .range = kGlowRange,
                             .direction = normalize(raised(facing, -0.5f)),
                             .cos_inner = 0.6f,
                             .cos_outer = 0.05f,
                             .radius = 1.25f,
                             .flags = format::kLightOnlyAtNight};
    shown_.push_back(
        {index, aspect, *lenses, scene_.add_light({moved(signal.foot, rotate(rotation, kGlowPlace)), glow})});
    is_shown_[index] = true;
}

void SignalLamps::remove(const Shown& shown) {
    scene_.remove_instance(shown.lenses);
    if (shown.glow) scene_.remove_light(*shown.glow);
    is_shown_[shown.signal] = false;
}

void SignalLamps::clear() {
    for (const Shown& shown : shown_) remove(shown);
    shown_.clear();
}

}  // namespace sprawl::ai
