#include <sprawl/import/detail/files.h>
#include <sprawl/import/osm/building_tags.h>
#include <sprawl/import/osm/layers.h>

#include <algorithm>
#include <numbers>

namespace sprawl::import::osm {
namespace {

using city::BuildingUse;
using city::RoofShape;
using city::WallMaterial;

constexpr double kTallest = 1200;
constexpr double kMostLevels = 250;
constexpr float kThinnest = 0.3f;

constexpr Term<BuildingUse> kBuildingUses[] = {
    {"house detached semidetached_house terrace bungalow cabin farm villa static_caravan houseboat",
     BuildingUse::house},
    {"apartments residential dormitory", BuildingUse::apartments},
    {"office commercial skyscraper", BuildingUse::office},
    {"retail supermarket mall shop department_store", BuildingUse::retail},
    {"hotel", BuildingUse::hotel},
    {"industrial warehouse factory manufacture hangar barn storage_tank silo", BuildingUse::industrial},
    {"civic public government school university college kindergarten hospital museum library theatre train_station "
     "transportation stadium sports_centre sports_hall fire_station police townhall courthouse",
     BuildingUse::civic},
    {"church cathedral chapel mosque synagogue temple shrine monastery religious place_of_worship",
     BuildingUse::worship},
    {"parking", BuildingUse::parking},
    {"shed garage garages hut kiosk service toilets container greenhouse transformer_tower", BuildingUse::shed},
    {"roof carport canopy shelter", BuildingUse::canopy},
};

constexpr Term<WallMaterial> kMaterials[] = {
    {"brick bricks clinker masonry terracotta", WallMaterial::brick},
    {"stone limestone sandstone granite marble", WallMaterial::stone},
    {"concrete reinforced_concrete cement_block panel", WallMaterial::concrete},
    {"plaster stucco render", WallMaterial::plaster},
    {"glass mirror", WallMaterial::glass},
    {"metal metal_plates steel stainless_steel aluminium copper gold tin", WallMaterial::metal},
    {"wood timber timber_framing", WallMaterial::wood},
};

constexpr Term<city::Colour> kRoofMaterials[] = {
    {"roof_tiles tile tiles brick", {160, 82, 60}},
    {"slate asphalt asphalt_shingle tar_paper bitumen", {70, 72, 78}},
    {"concrete stone gravel eternit asbestos", {150, 148, 142}},
    {"metal metal_sheet steel stainless_steel tin zinc aluminium", {150, 156, 162}},
    {"copper", {95, 160, 140}},
    {"gold", {212, 175, 55}},
    {"glass acrylic_glass solar_panels", {80, 110, 135}},
    {"grass plants roof_greening", {85, 115, 55}},
    {"thatch wood shingle", {135, 110, 75}},
};

constexpr Term<RoofShape> kRoofShapes[] = {
    {"flat many", RoofShape::flat},
    {"gabled pitched saltbox double_saltbox crosspitched gambrel", RoofShape::gabled},
    {"hipped half-hipped side_hipped side_half-hipped hipped-and-gabled quadruple_saltbox", RoofShape::hipped},
    {"pyramidal pyramid cone conical spire", RoofShape::pyramidal},
    {"skillion lean_to shed", RoofShape::skillion},
    {"dome", RoofShape::dome},
    {"onion", RoofShape::onion},
    {"mansard", RoofShape::mansard},
    {"round", RoofShape::round},
};

// The shorter side of the rectangle with the plan's area and perimeter.
double breadth_of(const Polygon& plan) {
    const double half_perimeter = (length_of(plan.outer) + distance(plan.outer.back(), plan.outer.front())) / 2;
    return (half_perimeter - std::sqrt(std::max(0.0, half_perimeter * half_perimeter - 4 * area_of(plan)))) / 2;
}

city::Roof read_roof(const ValueReader& values, const Polygon& plan) {
    const Tags& tags = values.tags;
    const std::string_view shape_key = tags.first_key({"roof:shape", "building:roof:shape"});
    const std::optional<RoofShape> shape = look_up(kRoofShapes, to_lower(tags[shape_key]));
    if (!shape_key.empty() && !shape) values.warn_of(shape_key);

    city::Roof roof{.shape = shape.value_or(RoofShape::flat),
                    .direction = values.direction(tags.first_key({"roof:direction", "roof:slope:direction"})),
                    .across = tags["roof:orientation"] == "across"};
    if (const auto height = values.length("roof:height", {0, kTallest})) {
        roof.height = *height;
    } else if (const auto angle = values.number("roof:angle", {0, 85}); angle && roof.shape != RoofShape::flat) {
        const double run = breadth_of(plan) / (roof.shape == RoofShape::skillion ? 1 : 2);
        roof.height = static_cast<float>(run * std::tan(*angle * std::numbers::pi / 180));
    } else {
        roof.height = values.number("roof:levels", {0, kMostLevels}).value_or(0) * kLevelHeight;
    }
    return roof;
}

}  // namespace

bool is_underground_structure(const Tags& tags) {
    if (tags["location"] == "underground" || tags["building"] == "underground") return true;
    // On anything but a car park, `parking` tells only of the basement.
    const bool parks_below = tags["parking"] == "underground";
    if (parks_below && is_one_of(tags["building"], {"parking", "garage", "garages"})) return true;
    if (parse_length(tags["height"]) > 0 || parse_number(tags["building:levels"]) > 0) return false;
    if (parks_below && (read_use(tags) == BuildingUse::unknown || read_use(tags) == BuildingUse::parking)) return true;
    return tags["layer"].starts_with('-') || tags["tunnel"] == "yes" ||
           (tags.has("building:levels:underground") && tags["building:levels"] == "0");
}

BuildingUse read_use(const Tags& tags) {
    for (const std::string_view key : {"building", "building:use", "amenity", "tourism"}) {
        if (const auto use = look_up(kBuildingUses, tags[key])) return *use;
    }
    return tags.has("shop") ? BuildingUse::retail : tags.has("office") ? BuildingUse::office : BuildingUse::unknown;
}

city::Appearance read_appearance(const ValueReader& values) {
    const Tags& tags = values.tags;
    const std::string_view material =
        tags[tags.first_key({"building:facade:material", "building:material", "material"})];
    return {
        .material =
            look_up(kMaterials, to_lower(material.substr(0, material.find(';')))).value_or(WallMaterial::unknown),
        .colour =
            values.colour(tags.first_key({"building:colour", "building:color", "building:facade:colour", "colour"})),
        .roof_colour = values.colour(tags.first_key({"roof:colour", "roof:color"})).or_else([&] {
            return look_up(kRoofMaterials, to_lower(tags["roof:material"]));
        }),
    };
}

city::Massing read_massing(const ValueReader& values, const Polygon& plan) {
    const Tags& tags = values.tags;
    city::Massing massing{.roof = read_roof(values, plan)};
    const std::optional<float> levels = values.number(tags.first_key({"building:levels", "levels"}), {0, kMostLevels});
    massing.levels = levels.value_or(0);
    massing.height =
        values.length(tags.first_key({"height", "building:height", "est_height"}), {0.01, kTallest}).value_or(0);

    // A tower's storeys are often taller than the default, and its undersides must move up with them.
    const float walls = massing.height - massing.roof.height;
    const float level_height = walls > 0 && massing.levels > 0 ? walls / massing.levels : kLevelHeight;
    const float min_level = values.number("building:min_level", {-kMostLevels, kMostLevels}).value_or(0);
    const auto min_height = values.length(tags.first_key({"min_height", "building:min_height"}), {-kTallest, kTallest});
    massing.min_height = std::max(0.0f, min_height.value_or(min_level * level_height));

    if (massing.height == 0 && levels) {
        if (massing.roof.shape != RoofShape::flat && massing.roof.height == 0) {
            massing.roof.height = std::min(kLevelHeight, static_cast<float>(breadth_of(plan)) / 2);
        }
        massing.height = massing.levels * kLevelHeight + massing.roof.height;
        // Some mappers count only the levels above the underside.
        if (massing.height > 0 && (levels == 0 || massing.height <= massing.min_height)) {
            massing.height += massing.min_height;
        }
    }
    if (tags["building"] == "bridge" && massing.min_height == 0) {
        constexpr float kHeadroom = 5;
        massing.min_height = kHeadroom;
        massing.height = std::max(massing.height, kHeadroom + kLevelHeight);
    }
    return massing;
}

void settle_massing(city::Massing& massing) {
    if (massing.min_height >= massing.height) massing.min_height = std::max(0.0f, massing.height - kThinnest);
    const bool flat = massing.roof.shape == RoofShape::flat;
    massing.roof.height = flat ? 0 : std::min(massing.roof.height, massing.height - massing.min_height);
}

}  // namespace sprawl::import::osm
