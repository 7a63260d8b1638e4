// A world file holds these numbers and records as they lie in memory. Add enumerators and flags at the end; any other
// change needs a new version of the format, with a reader for the old.
#include <sprawl/format/archive.h>
#include <sprawl/format/cast.h>
#include <sprawl/format/clip.h>
#include <sprawl/format/collision.h>
#include <sprawl/format/manifest.h>
#include <sprawl/format/mesh.h>
#include <sprawl/format/roads.h>
#include <sprawl/format/second_uv.h>
#include <sprawl/format/skin.h>

#include <gtest/gtest.h>

namespace sprawl::format {
namespace {

template <class Enum>
bool count_from_zero(std::initializer_list<Enum> enumerators) {
    return std::ranges::equal(enumerators, std::views::iota(0u, uint(enumerators.size())), {},
                              [](Enum one) { return std::to_underlying(one); });
}

/// The record's size if these are all its members, in this order and with no gap. Otherwise 0.
template <class Record, class... Member>
std::size_t packed_bytes(Member Record::*... members) {
    const Record record{};
    const auto* const start = reinterpret_cast<const std::byte*>(&record);
    const std::byte* next = start;
    const bool is_packed =
        ((reinterpret_cast<const std::byte*>(&(record.*members)) == std::exchange(next, next + sizeof(Member))) && ...);
    return is_packed && next == start + sizeof record ? sizeof record : 0;
}

TEST(WorldLayout, EnumeratorsKeepTheirNumbers) {
    EXPECT_TRUE(count_from_zero({PartKind::table, PartKind::manifest, PartKind::roads, PartKind::sector,
                                 PartKind::sources, PartKind::mesh, PartKind::texture, PartKind::cast, PartKind::figure,
                                 PartKind::clip, PartKind::collision}));
    EXPECT_TRUE(count_from_zero({Channel::rotation, Channel::translation, Channel::scale, Channel::weights}));
    EXPECT_TRUE(count_from_zero({Role::idle, Role::move, Role::dodge_left, Role::dodge_right, Role::fall, Role::get_up,
                                 Role::drive, Role::umbrella}));
    EXPECT_TRUE(count_from_zero({Lamp::driving, Lamp::brake, Lamp::left_indicator, Lamp::right_indicator}));
    EXPECT_TRUE(count_from_zero({Interpolation::step, Interpolation::linear, Interpolation::cubic}));
    EXPECT_TRUE(count_from_zero({CollisionShape::box, CollisionShape::sphere, CollisionShape::cylinder,
                                 CollisionShape::capsule, CollisionShape::library_mesh}));
    EXPECT_TRUE(
        count_from_zero({Tiling::asphalt, Tiling::cracks, Tiling::gravel, Tiling::paving, Tiling::concrete,
                         Tiling::plaster, Tiling::brick, Tiling::stone, Tiling::tiles, Tiling::planks, Tiling::paint,
                         Tiling::steel, Tiling::ribs, Tiling::rust, Tiling::grime, Tiling::moss}));
    EXPECT_TRUE(count_from_zero({Mask::everywhere, Mask::map_red, Mask::map_green, Mask::map_blue, Mask::vertex_red,
                                 Mask::vertex_green, Mask::vertex_blue, Mask::noise, Mask::streaks, Mask::patches,
                                 Mask::upward, Mask::low}));
    EXPECT_TRUE(count_from_zero({Pattern::none, Pattern::wall, Pattern::facade, Pattern::shop_front, Pattern::roof,
                                 Pattern::asphalt, Pattern::road_paint, Pattern::paving, Pattern::grass, Pattern::water,
                                 Pattern::leaves, Pattern::bark, Pattern::billboard}));
    EXPECT_TRUE(count_from_zero({Finish::plaster, Finish::brick, Finish::stone, Finish::concrete, Finish::metal}));
    EXPECT_TRUE(count_from_zero({Wrap::repeat, Wrap::clamp, Wrap::mirror}));
    EXPECT_TRUE(count_from_zero({MeshOwner::sector, MeshOwner::library}));
    EXPECT_TRUE(count_from_zero(
        {PropStuff::metal, PropStuff::wood, PropStuff::plastic, PropStuff::rubbish, PropStuff::water_main}));
    EXPECT_TRUE(count_from_zero({Realm::exterior, Realm::interior, Realm::quest}));
    EXPECT_TRUE(count_from_zero({SurfaceKind::sky, SurfaceKind::building, SurfaceKind::road, SurfaceKind::ground,
                                 SurfaceKind::water, SurfaceKind::foliage, SurfaceKind::prop, SurfaceKind::model,
                                 SurfaceKind::vehicle, SurfaceKind::person}));
    EXPECT_TRUE(count_from_zero({TextureEncoding::bc1, TextureEncoding::bc1_srgb, TextureEncoding::bc3,
                                 TextureEncoding::bc3_srgb, TextureEncoding::bc5, TextureEncoding::rgba8,
                                 TextureEncoding::rgba8_srgb}));
}

TEST(WorldLayout, FlagsKeepTheirBits) {
    EXPECT_EQ((std::vector<uint>{kLightOnlyAtNight, kLightCastsNoShadow}), (std::vector<uint>{1, 2}));
    EXPECT_EQ((std::vector<uint>{kMaterialDoubleSided, kMaterialUnlit, kMaterialGlowsAtNight, kMaterialTintedGlow,
                                 kMaterialBlended, kMaterialVertexMasks, kMaterialLayersOnUv, kMaterialUntinted}),
              (std::vector<uint>{1, 2, 4, 8, 16, 32, 64, 1024}));
    EXPECT_EQ((std::vector<uint>{kClusterDoubleSided, kClusterAlphaTested, kClusterBlended, kClusterSways}),
              (std::vector<uint>{1, 2, 4, 8}));
    EXPECT_EQ((std::vector<uint>{kRoadOneWay, kRoadClosed}), (std::vector<uint>{1, 2}));
    EXPECT_EQ((std::vector<uint>{kLaneIsTurn, kLaneTurnsLeft, kLaneTurnsRight, kLaneGivesWay, kLaneDeadEnds,
                                 kLaneHasOneBeside}),
              (std::vector<uint>{1, 2, 4, 8, 16, 32}));
    EXPECT_EQ((std::vector<uint>{kJunctionHasSignals}), (std::vector<uint>{1}));
    EXPECT_EQ((std::vector<uint>{kSecondUvMetallicRoughness, kSecondUvNormal, kSecondUvOcclusion, kSecondUvEmissive,
                                 kColoursInUv}),
              (std::vector<uint>{1 << 17, 1 << 18, 1 << 19, 1 << 20, 1 << 21}));
}

TEST(WorldLayout, RecordsKeepTheirMembersInOrder) {
    EXPECT_EQ(packed_bytes(&Part::name, &Part::offset, &Part::stored_bytes, &Part::raw_bytes, &Part::checksum), 32u);
    EXPECT_EQ(packed_bytes(&CarShape::body, &CarShape::hubs, &CarShape::wheel_radius, &CarShape::wheel_width,
                           &CarShape::kilograms),
              84u);
    EXPECT_EQ(packed_bytes(&Run::first, &Run::count), 8u);
    EXPECT_EQ(packed_bytes(&Binding::joint, &Binding::from_mesh), 68u);
    EXPECT_EQ(packed_bytes(&Rig::joints, &Rig::bindings, &Rig::target_count, &Rig::first_rest, &Rig::clips), 32u);
    EXPECT_EQ(
        packed_bytes(&ClipInfo::rig, &ClipInfo::role, &ClipInfo::seconds, &ClipInfo::speed, &ClipInfo::loaded_bytes),
        20u);
    EXPECT_EQ(packed_bytes(&FigureInfo::mesh_bytes, &FigureInfo::binding_count, &FigureInfo::target_count), 12u);
    EXPECT_EQ(packed_bytes(&Body::rig, &Body::figures, &Body::tints, &Body::least_scale, &Body::most_scale,
                           &Body::has_umbrella),
              36u);
    EXPECT_EQ(
        packed_bytes(&CarModel::shape, &CarModel::share, &CarModel::tints, &CarModel::body, &CarModel::whole,
                     &CarModel::wheels, &CarModel::lamps, &CarModel::head_lamp, &CarModel::seat, &CarModel::has_seat),
        164u);
    EXPECT_EQ(packed_bytes(&Track::low, &Track::step, &Track::slot, &Track::interpolation, &Track::time_count,
                           &Track::first_time, &Track::first_key),
              52u);
    EXPECT_EQ(packed_bytes(&CollisionForm::shape, &CollisionForm::box, &CollisionForm::mesh, &CollisionForm::friction,
                           &CollisionForm::restitution, &CollisionForm::prop, &CollisionForm::piece_count),
              64u);
    EXPECT_EQ(packed_bytes(&PropBuild::mass, &PropBuild::strength, &PropBuild::toughness, &PropBuild::stuff,
                           &PropBuild::has_light),
              20u);
    EXPECT_EQ(
        packed_bytes(&MaterialLayer::surface, &MaterialLayer::size, &MaterialLayer::tint, &MaterialLayer::inherit,
                     &MaterialLayer::roughness, &MaterialLayer::metallic, &MaterialLayer::relief,
                     &MaterialLayer::opacity, &MaterialLayer::mask, &MaterialLayer::mask_size, &MaterialLayer::coverage,
                     &MaterialLayer::softness, &MaterialLayer::settling, &MaterialLayer::grain),
        64u);
    EXPECT_EQ(packed_bytes(&Light::intensity, &Light::range, &Light::direction, &Light::cos_inner, &Light::cos_outer,
                           &Light::radius, &Light::flags),
              44u);
    EXPECT_EQ(
        packed_bytes(&WorldSummary::bounds, &WorldSummary::densest_spot, &WorldSummary::has_geo_origin,
                     &WorldSummary::latitude, &WorldSummary::longitude, &WorldSummary::nodes, &WorldSummary::foliage,
                     &WorldSummary::triangles, &WorldSummary::buildings, &WorldSummary::road_metres),
        96u);
    EXPECT_EQ(packed_bytes(&ProxyRef::sector, &ProxyRef::first_node, &ProxyRef::node_count), 12u);
    EXPECT_EQ(packed_bytes(&SectorInfo::streaming_box, &SectorInfo::bounds, &SectorInfo::streaming_distance,
                           &SectorInfo::level, &SectorInfo::realm, &SectorInfo::quest, &SectorInfo::proxy_tier,
                           &SectorInfo::proxy, &SectorInfo::first_node_id, &SectorInfo::mesh_node_count,
                           &SectorInfo::placement_count, &SectorInfo::light_node_count, &SectorInfo::data_node_count,
                           &SectorInfo::property_bytes, &SectorInfo::minimap_pixels, &SectorInfo::geometry_bytes),
              112u);
    EXPECT_EQ(packed_bytes(&LibraryMeshInfo::box, &LibraryMeshInfo::loaded_bytes), 28u);
    EXPECT_EQ(packed_bytes(&TextureInfo::header, &TextureInfo::first_part), 20u);
    EXPECT_EQ(packed_bytes(&CollisionInfo::bounds, &CollisionInfo::quest), 28u);
    EXPECT_EQ(packed_bytes(&WindowLayout::width, &WindowLayout::height, &WindowLayout::sill, &WindowLayout::lit), 16u);
    EXPECT_EQ(
        packed_bytes(&Character::neon, &Character::grime, &Character::warmth, &Character::glass, &Character::accents),
        132u);
    EXPECT_EQ(packed_bytes(&TextureUse::texture, &TextureUse::wrap_u, &TextureUse::wrap_v, &TextureUse::u_axis,
                           &TextureUse::v_axis, &TextureUse::offset),
              36u);
    EXPECT_EQ(packed_bytes(&Material::base_colour, &Material::emissive, &Material::metallic, &Material::roughness,
                           &Material::normal_scale, &Material::occlusion_strength, &Material::alpha_cutoff,
                           &Material::transmission, &Material::sway, &Material::flags, &Material::pattern,
                           &Material::finish, &Material::windows, &Material::character, &Material::base_colour_map,
                           &Material::metallic_roughness_map, &Material::normal_map, &Material::occlusion_map,
                           &Material::emissive_map, &Material::mask_map, &Material::layer_count, &Material::layers),
              692u);
    EXPECT_EQ(packed_bytes(&MeshBox::centre, &MeshBox::half_size), 24u);
    EXPECT_EQ(packed_bytes(&RoadLink::from, &RoadLink::to, &RoadLink::width, &RoadLink::flags, &RoadLink::lane_offsets),
              24u);
    EXPECT_EQ(packed_bytes(&LaneKnot::position, &LaneKnot::heading, &LaneKnot::station, &LaneKnot::bank), 20u);
    EXPECT_EQ(packed_bytes(&Lane::first_knot, &Lane::first_next, &Lane::junction, &Lane::knot_count, &Lane::next_count,
                           &Lane::flags, &Lane::kmh, &Lane::bustle, &Lane::stage, &Lane::reserved, &Lane::crossings,
                           &Lane::conflicts),
              32u);
    EXPECT_EQ(packed_bytes(&StreetName::first_letter, &StreetName::letter_count), 8u);
    EXPECT_EQ(packed_bytes(&Junction::first_turn, &Junction::turn_count, &Junction::flags), 12u);
    EXPECT_EQ(
        packed_bytes(&Walk::from, &Walk::to, &Walk::crossing, &Walk::half_width_dm, &Walk::kerb_dm, &Walk::bustle),
        16u);
    EXPECT_EQ(packed_bytes(&Crossing::conflicts, &Crossing::junction, &Crossing::seat, &Crossing::kerbs), 24u);
    EXPECT_EQ(packed_bytes(&Signal::foot, &Signal::facing, &Signal::junction, &Signal::stage, &Signal::material), 32u);
    EXPECT_EQ(packed_bytes(&VertexWeights::joints, &VertexWeights::weights), 8u);
    EXPECT_EQ(packed_bytes(&MorphShift::target, &MorphShift::position, &MorphShift::normal), 28u);
    EXPECT_EQ(packed_bytes(&TextureHeader::width, &TextureHeader::height, &TextureHeader::mip_count,
                           &TextureHeader::encoding),
              16u);
}

}  // namespace
}  // namespace sprawl::format
