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

void glossiness_to_roughness(prefab::Image& image, float glossiness) {
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        image.rgba[at + 1] = static_cast<std::uint8_t>(std::lround(255 - image.rgba[at + 3] * glossiness));
    }
}

// Finds the share of metal and the base colour that reflect as much as a diffuse and a specular colour do.
void solve_metal(format::Material& material, float3 specular) {
    constexpr float kDielectric = 0.04f;
    const float3 diffuse = float3(material.base_colour.xyz) * (1 - max_lane(specular));
    const float shine = sum_lanes(specular) / 3;
    const float linear_term = sum_lanes(diffuse) / 3 / (1 - kDielectric) + shine - 2 * kDielectric;
    const float root = std::sqrt(std::max(0.0f, linear_term * linear_term - 4 * kDielectric * (kDielectric - shine)));
    const float metal = shine <= kDielectric ? 0 : saturate((root - linear_term) / (2 * kDielectric));

    constexpr float kTiny = 1e-4f;
    const float3 from_diffuse = diffuse / ((1 - kDielectric) * std::max(1 - metal, kTiny));
    const float3 from_specular = (specular - kDielectric * (1 - metal)) / std::max(metal, kTiny);
    material.base_colour = float4(saturate(lerp(from_diffuse, from_specular, metal * metal)), material.base_colour.w);
    material.metallic = metal;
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

}  // namespace

format::TextureUse Materials::texture(const Json& reference, Use use, Entry& entry, std::optional<float> glossiness) {
    if (!reference) return {};
    const Json texture = document_.element("textures", reference["index"]);
    const Json transform = reference.extension("KHR_texture_transform");
    const std::uint64_t uv_set = transform["texCoord"].whole(reference["texCoord"].whole(0));
    if (entry.uv_set.value_or(uv_set) != uv_set) {
        document_.warnings().add("textures on a material's second set of coordinates are left out", reference.path());
        return {};
    }
    if (!texture["source"]) {
        document_.warnings().add("textures without a PNG or JPEG source are left out", texture.path());
        return {};
    }

    const auto [stored, is_new] = images_.try_emplace({texture["source"].whole(), use, glossiness}, format::kNoTexture);
    if (is_new) {
        if (auto image = read_image(document_, document_.element("images", texture["source"]))) {
            image->use = use;
            if (glossiness) glossiness_to_roughness(*image, *glossiness);
            stored->second = static_cast<std::uint32_t>(library_.images.size());
            library_.images.push_back(std::move(*image));
        }
    }
    if (stored->second == format::kNoTexture) return {};
    entry.uv_set = uv_set;

    const Json sampler = texture["sampler"] ? document_.element("samplers", texture["sampler"]) : Json{};
    const float angle = read_float(transform["rotation"], 0);
    const float2 scale = read_vector<2>(transform["scale"], 1);
    return {.texture = stored->second,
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
    material.metallic_roughness_map = texture(values["metallicRoughnessTexture"], Use::data, entry);
}

void Materials::read_specular_glossiness(const Json& values, format::Material& material, Entry& entry) {
    const float glossiness = saturate(read_float(values["glossinessFactor"], 1));
    material.base_colour = saturate(read_vector<4>(values["diffuseFactor"], 1));
    material.base_colour_map = texture(values["diffuseTexture"], Use::colour, entry);
    material.metallic_roughness_map = texture(values["specularGlossinessTexture"], Use::data, entry, glossiness);
    material.roughness = material.metallic_roughness_map.texture == format::kNoTexture ? 1 - glossiness : 1;
    // Factors that only scale a texture say nothing of metal.
    if (!entry.uv_set) solve_metal(material, saturate(read_vector<3>(values["specularFactor"], 1)));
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
    }
    read_transparency(source, material, document_.warnings());
    if (source["doubleSided"].flag()) material.flags |= format::kMaterialDoubleSided;

    if (source.extension("KHR_materials_unlit")) {
        material.flags |= format::kMaterialUnlit;
    } else {
        const float strength = read_float(source.extension("KHR_materials_emissive_strength")["emissiveStrength"], 1);
        material.emissive = saturate(read_vector<3>(source["emissiveFactor"], 0)) * std::max(strength, 0.0f);
        material.emissive_map = texture(source["emissiveTexture"], Use::colour, entry);
        // Without its mask, the whole surface would glow.
        if (source["emissiveTexture"] && material.emissive_map.texture == format::kNoTexture) material.emissive = {};
        material.normal_map = texture(source["normalTexture"], Use::normal, entry);
        material.normal_scale = read_float(source["normalTexture"]["scale"], 1);
        material.occlusion_map = texture(source["occlusionTexture"], Use::data, entry);
        material.occlusion_strength = saturate(read_float(source["occlusionTexture"]["strength"], 1));
    }
    // Other programs put values of any type in `extras`.
    if (const Json extras = source["extras"].is_object() ? source["extras"]["sprawl"] : Json{}) {
        const bool needs_uv = read_sprawl_extras(extras, material);
        material.mask_map = texture(extras["maskTexture"], Use::data, entry);
        if (needs_uv && !entry.uv_set) entry.uv_set = 0;
    }
    library_.materials.push_back(material);
    return entries_[source.path()] = entry;
}

}  // namespace sprawl::import::gltf
