#include <sprawl/format/manifest.h>
#include <sprawl/format/second_uv.h>
#include <sprawl/import/gltf/image.h>
#include <sprawl/import/gltf/layers.h>
#include <sprawl/import/gltf/materials.h>
#include <sprawl/import/gltf/vectors.h>

namespace sprawl::import::gltf {
namespace {

using Use = prefab::Image::Use;

format::Wrap read_wrap(const Json& mode) {
    constexpr std::uint64_t kClampToEdge = 33071;
    constexpr std::uint64_t kMirroredRepeat = 33648;
    const std::uint64_t number = mode.whole(0);
    return number == kClampToEdge      ? format::Wrap::clamp
           : number == kMirroredRepeat ? format::Wrap::mirror
                                       : format::Wrap::repeat;
}

void read_transparency(const Json& source, format::Material& material, Warnings& warnings) {
    const std::string_view mode = source["alphaMode"].text("OPAQUE");
    if (mode != "OPAQUE" && mode != "MASK" && mode != "BLEND")
        source["alphaMode"].refuse("must be OPAQUE, MASK or BLEND");
    const Json glass = source.extension("KHR_materials_transmission");
    material.transmission = saturate(read_float(glass["transmissionFactor"], 0));
    if (glass["transmissionTexture"]) warnings.add("transmission textures are left out", glass.path());
    if (mode == "BLEND" || material.transmission > 0) {
        material.flags |= format::kMaterialBlended;
        if (mode == "OPAQUE") material.base_colour.w = 1;
    } else if (mode == "MASK") {
        material.alpha_cutoff = std::max(0.0f, read_float(source["alphaCutoff"], 0.5f));
    }
}

/// The renderer has no lobe for sheen, so the light that it would reflect joins the base colour.
void approximate_sheen(const Json& sheen, format::Material& material) {
    if (sheen["sheenColorTexture"] || material.base_colour_map.texture != format::kNoTexture) return;
    // About the lobe's mean albedo, when it is smooth and when it is rough.
    const float share = std::lerp(0.1f, 0.4f, saturate(read_float(sheen["sheenRoughnessFactor"], 0)));
    const float3 reflected = saturate(read_vector<3>(sheen["sheenColorFactor"], 0)) * share;
    material.base_colour =
        float4(float3(material.base_colour.xyz) * (1 - max_lane(reflected)) + reflected, material.base_colour.w);
}

/// Nor can it weaken a highlight. One that is all but turned off is spread until it does not show.
void approximate_specular(const Json& specular, format::Material& material) {
    constexpr float kFaint = 0.2f;
    const float strength =
        read_float(specular["specularFactor"], 1) * max_lane(read_vector<3>(specular["specularColorFactor"], 1));
    if (material.metallic == 0) material.roughness = std::lerp(1.0f, material.roughness, saturate(strength / kFaint));
}

}  // namespace

std::uint64_t Materials::source_of(const Json& reference) const {
    if (!reference) return format::kNoTexture;
    return document_.element("textures", reference["index"])["source"].whole(format::kNoTexture);
}

std::optional<prefab::Image> Materials::load(const Json& reference) {
    if (!reference) return std::nullopt;
    const Json texture = document_.element("textures", reference["index"]);
    if (texture["source"]) return read_image(document_, document_.element("images", texture["source"]));
    document_.warnings().add("textures without a PNG or JPEG source are left out", texture.path());
    return std::nullopt;
}

std::uint32_t Materials::store(prefab::Image image) {
    library_.images.push_back(std::move(image));
    return static_cast<std::uint32_t>(library_.images.size() - 1);
}

format::TextureUse Materials::texture(const Json& reference, Use use, Entry& entry, uint second_flag) {
    if (!reference) return {};
    const auto [stored, is_new] = images_.try_emplace({source_of(reference), use}, format::kNoTexture);
    if (std::optional<prefab::Image> image = is_new ? load(reference) : std::nullopt) {
        image->use = use;
        stored->second = store(std::move(*image));
    }
    return stored->second == format::kNoTexture ? format::TextureUse{}
                                                : mapped(stored->second, reference, entry, second_flag);
}

format::TextureUse Materials::mapped(std::uint32_t image, const Json& reference, Entry& entry, uint second_flag) {
    const Json texture = document_.element("textures", reference["index"]);
    const Json transform = reference.extension("KHR_texture_transform");
    const std::uint64_t uv_set = transform["texCoord"].whole(reference["texCoord"].whole(0));
    if (entry.uv_set.value_or(uv_set) == uv_set) {
        entry.uv_set = uv_set;
    } else if (second_flag != 0 && entry.second_uv_set.value_or(uv_set) == uv_set) {
        entry.second_uv_set = uv_set;
        entry.second_flags |= second_flag;
    } else {
        document_.warnings().add("textures on a material's third set of coordinates are left out", reference.path());
        return {};
    }

    const Json sampler = texture["sampler"] ? document_.element("samplers", texture["sampler"]) : Json{};
    const float angle = read_float(transform["rotation"], 0);
    const float2 scale = read_vector<2>(transform["scale"], 1);
    return {.texture = image,
            .wrap_u = read_wrap(sampler["wrapS"]),
            .wrap_v = read_wrap(sampler["wrapT"]),
            .u_axis = float2{std::cos(angle), -std::sin(angle)} * scale.x,
            .v_axis = float2{std::sin(angle), std::cos(angle)} * scale.y,
            .offset = read_vector<2>(transform["offset"], 0)};
}

void Materials::read_metal_roughness(const Json& values, format::Material& material, Entry& entry) {
    material.base_colour = saturate(read_vector<4>(values["baseColorFactor"], 1));
    material.metallic = saturate(read_float(values["metallicFactor"], 1));
    material.roughness = saturate(read_float(values["roughnessFactor"], 1));
    material.base_colour_map = texture(values["baseColorTexture"], Use::colour, entry);
    material.metallic_roughness_map =
        texture(values["metallicRoughnessTexture"], Use::data, entry, format::kSecondUvMetallicRoughness);
}

std::optional<Materials::Converted> Materials::converted(const Json& values, const SpecularGlossiness& factors) {
    const Json diffuse_map = values["diffuseTexture"], specular_map = values["specularGlossinessTexture"];
    const auto [stored, is_new] = conversions_.try_emplace(
        {source_of(diffuse_map), source_of(specular_map), std::bit_cast<std::array<float, 8>>(factors)});
    if (!is_new) return stored->second;

    const std::optional<prefab::Image> diffuse = load(diffuse_map), specular = load(specular_map);
    if (!diffuse && !specular) return std::nullopt;
    document_.reserve((diffuse ? *diffuse : *specular).rgba.size(), values);
    auto [colour, finish] = convert(factors, diffuse, specular);
    return stored->second = Converted{store(std::move(colour)), store(std::move(finish)), diffuse.has_value()};
}

void Materials::read_specular_glossiness(const Json& values, format::Material& material, Entry& entry) {
    const SpecularGlossiness factors{saturate(read_vector<4>(values["diffuseFactor"], 1)),
                                     saturate(read_vector<3>(values["specularFactor"], 1)),
                                     saturate(read_float(values["glossinessFactor"], 1))};
    const Json diffuse_map = values["diffuseTexture"], specular_map = values["specularGlossinessTexture"];
    if (!specular_map && is_dielectric(factors)) {
        // The conversion only scales the colour, so materials of any tint can share the image.
        material.base_colour_map = texture(diffuse_map, Use::colour, entry);
    } else if (const std::optional<Converted> maps = converted(values, factors)) {
        const Json& reference = maps->has_diffuse ? diffuse_map : specular_map;
        material.metallic = 1;
        material.base_colour_map = mapped(maps->colour, reference, entry);
        material.metallic_roughness_map = mapped(maps->finish, reference, entry);
        return;
    }
    const MetalRoughness found = convert(factors);
    material.base_colour = found.base_colour;
    material.metallic = found.metallic;
    material.roughness = found.roughness;
}

Materials::Entry Materials::get(const Json& index) {
    const Json source = index ? document_.element("materials", index) : Json{};
    if (const auto found = entries_.find(source.path()); found != entries_.end()) return found->second;

    Entry entry{.index = static_cast<std::uint32_t>(library_.materials.size())};
    format::Material material;
    if (const Json values = source.extension("KHR_materials_pbrSpecularGlossiness")) {
        read_specular_glossiness(values, material, entry);
    } else {
        read_metal_roughness(source["pbrMetallicRoughness"], material, entry);
        approximate_sheen(source.extension("KHR_materials_sheen"), material);
        approximate_specular(source.extension("KHR_materials_specular"), material);
    }
    read_transparency(source, material, document_.warnings());
    if (source["doubleSided"].flag()) material.flags |= format::kMaterialDoubleSided;

    if (source.extension("KHR_materials_unlit")) {
        material.flags |= format::kMaterialUnlit;
    } else {
        const float strength = read_float(source.extension("KHR_materials_emissive_strength")["emissiveStrength"], 1);
        material.emissive = saturate(read_vector<3>(source["emissiveFactor"], 0)) * std::max(strength, 0.0f);
        material.emissive_map = texture(source["emissiveTexture"], Use::colour, entry, format::kSecondUvEmissive);
        // Without its mask, the whole surface would glow.
        if (source["emissiveTexture"] && material.emissive_map.texture == format::kNoTexture) material.emissive = {};
        material.normal_map = texture(source["normalTexture"], Use::normal, entry, format::kSecondUvNormal);
        material.normal_scale = read_float(source["normalTexture"]["scale"], 1);
        material.occlusion_map = texture(source["occlusionTexture"], Use::data, entry, format::kSecondUvOcclusion);
        material.occlusion_strength = saturate(read_float(source["occlusionTexture"]["strength"], 1));
    }
    // Other programs put values of any type in `extras`.
    if (const Json extras = source["extras"].is_object() ? source["extras"]["sprawl"] : Json{}) {
        const bool needs_uv = read_sprawl_extras(extras, material);
        material.mask_map = texture(extras["maskTexture"], Use::data, entry);
        if (needs_uv && !entry.uv_set) entry.uv_set = 0;
    }
    material.flags |= entry.second_flags;
    library_.materials.push_back(material);
    entries_[source.path()] = entry;
    return entry;
}

Materials::Entry Materials::add_copy(Entry entry, std::array<float, 5> key, const format::Material& material) {
    const auto [stored, is_new] = copies_.try_emplace({entry.index, key}, library_.materials.size());
    if (is_new) library_.materials.push_back(material);
    entry.index = stored->second;
    return entry;
}

Materials::Entry Materials::with_second_set(Entry entry, float2 low, float2 size, bool has_colours) {
    if (low == float2(0.0f) && size == float2(1.0f) && !has_colours) return entry;
    format::Material material = library_.materials[entry.index];
    if (has_colours) material.flags |= format::kColoursInUv;
    for (uint index = 0; format::TextureUse* map : format::maps_of(material)) {
        if ((entry.second_flags & format::second_uv_flag(index++)) == 0) continue;
        map->offset += map->u_axis * low.x + map->v_axis * low.y;
        map->u_axis *= size.x;
        map->v_axis *= size.y;
    }
    return add_copy(entry, {low.x, low.y, size.x, size.y, has_colours ? 1.0f : 0.0f}, material);
}

Materials::Entry Materials::without_second_set(Entry entry) {
    format::Material material = library_.materials[entry.index];
    for (uint index = 0; format::TextureUse* map : format::maps_of(material)) {
        if ((entry.second_flags & format::second_uv_flag(index++)) != 0) *map = {};
    }
    if ((entry.second_flags & format::kSecondUvEmissive) != 0) material.emissive = {};
    material.flags &= ~format::kSecondUvAny;
    return add_copy({.index = entry.index, .uv_set = entry.uv_set}, {}, material);
}

}  // namespace sprawl::import::gltf
