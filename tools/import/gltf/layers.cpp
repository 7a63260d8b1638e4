#include <sprawl/import/gltf/layers.h>
#include <sprawl/import/gltf/vectors.h>

#include <algorithm>

namespace sprawl::import::gltf {
namespace {

using format::Mask;
using Names = std::initializer_list<std::string_view>;

constexpr Names kTilings = {"asphalt", "cracks", "gravel", "paving", "concrete", "plaster", "brick", "stone",
                            "tiles",   "planks", "paint",  "steel",  "ribs",     "rust",    "grime", "moss"};
constexpr Names kMasks = {"everywhere", "mapRed", "mapGreen", "mapBlue", "vertexRed", "vertexGreen",
                          "vertexBlue", "noise",  "streaks",  "patches", "upward",    "low"};
static_assert(kTilings.size() == format::kTilingCount && kMasks.size() == format::kMaskCount);

std::string listed(Names names) {
    std::string list;
    for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
    return list;
}

uint read_choice(const Json& value, Names names, std::string_view fallback) {
    const auto* found = std::ranges::find(names, value.text(fallback));
    if (found == names.end()) value.refuse("must be one of ", listed(names));
    return uint(found - names.begin());
}

void expect_only(const Json& object, Names keys) {
    for (const std::string& key : object.keys()) {
        if (!std::ranges::contains(keys, key)) object[key].refuse("is not a key here; the keys are ", listed(keys));
    }
}

void read_between(const Json& value, float least, float most, float& number) {
    number = read_float(value, number);
    if (number < least || number > most) value.refuse("must be from ", least, " to ", most);
}

format::MaterialLayer read_layer(const Json& source) {
    constexpr float kShortest = 0.01f, kLongest = 256;
    expect_only(source, {"surface", "size", "tint", "inherit", "roughness", "metallic", "relief", "opacity", "mask",
                         "maskSize", "coverage", "softness", "settling", "grain"});
    format::MaterialLayer layer{.surface = format::Tiling(read_choice(source["surface"], kTilings, "")),
                                .tint = read_vector<3>(source["tint"], 1),
                                .inherit = source["tint"] ? 0.0f : 1.0f,
                                .mask = Mask(read_choice(source["mask"], kMasks, "everywhere"))};
    if (layer.tint != saturate(layer.tint)) source["tint"].refuse("must have numbers from 0 to 1");
    read_between(source["size"], kShortest, kLongest, layer.size);
    read_between(source["inherit"], 0, 1, layer.inherit);
    read_between(source["roughness"], 0, 1, layer.roughness);
    read_between(source["metallic"], 0, 1, layer.metallic);
    read_between(source["relief"], 0, 8, layer.relief);
    read_between(source["opacity"], 0, 1, layer.opacity);
    read_between(source["maskSize"], kShortest, kLongest, layer.mask_size);
    read_between(source["coverage"], 0, 1, layer.coverage);
    read_between(source["softness"], 0, 1, layer.softness);
    read_between(source["settling"], -4, 4, layer.settling);
    read_between(source["grain"], -4, 4, layer.grain);
    return layer;
}

}  // namespace

bool read_sprawl_extras(const Json& extras, format::Material& material) {
    expect_only(extras, {"layers", "mapping", "maskTexture", "sway"});
    read_between(extras["sway"], 0, 4, material.sway);
    const Json layers = extras["layers"];
    if (layers.size() > format::kMaxMaterialLayers) {
        layers.refuse("has ", layers.size(), " layers, and the limit is ", format::kMaxMaterialLayers);
    }
    if (layers.size() > 0 && (material.flags & (format::kMaterialBlended | format::kMaterialUnlit)) != 0) {
        layers.refuse("cannot lie on a blended or unlit material");
    }
    for (const Json& source : layers.items()) {
        const Mask mask = (material.layers[material.layer_count++] = read_layer(source)).mask;
        if (mask >= Mask::vertex_red && mask <= Mask::vertex_blue) material.flags |= format::kMaterialVertexMasks;
        if (mask >= Mask::map_red && mask <= Mask::map_blue && !extras["maskTexture"]) {
            source["mask"].refuse("needs a maskTexture beside the layers");
        }
    }
    const bool is_on_uv = read_choice(extras["mapping"], {"position", "uv"}, "position") == 1;
    if (is_on_uv) material.flags |= format::kMaterialLayersOnUv;
    return is_on_uv;
}

}  // namespace sprawl::import::gltf
