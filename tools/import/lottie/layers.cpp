#include <sprawl/import/detail/image_file.h>
#include <sprawl/import/detail/uri.h>
#include <sprawl/import/lottie/layers.h>

namespace sprawl::import::lottie {
namespace {

enum LayerType { kPrecomposition, kSolid, kImage, kNull, kShapes, kText, kAudio, kCamera = 13 };

Body still(Shared<const ui::Content> content) {
    return [content = std::move(content)](Stage& stage, ui::Clip, ui::Element element) {
        stage.add(element, {}, content);
    };
}

Body read_solid(const Json& layer) {
    const std::string_view text = layer["sc"].text();
    uint hex = 0;
    if (text.size() < 7 || text[0] != '#' || std::from_chars(&text[1], text.data() + 7, hex, 16).ptr != text.data() + 7)
        layer["sc"].refuse("must be a colour such as #ff8800");
    return still(ui::fill(ui::rectangle({{0, 0}, {number_of(layer["sw"]), number_of(layer["sh"])}}), ui::rgb(hex)));
}

std::vector<Mask> read_masks(Reading& reading, const Json& layer) {
    using enum ui::Blend;
    static const std::map<std::string_view, ui::Blend> kModes{
        {"a", over}, {"l", over}, {"s", keep_outside}, {"i", keep_inside}, {"d", keep_inside}, {"f", keep_either}};
    std::vector<Mask> masks;
    for (const Json& mask : layer["masksProperties"].items()) {
        const auto mode = kModes.find(mask["mode"].text("i"));
        if (mode == kModes.end()) continue;
        const ui::Track growth = read_number(reading, mask["x"]);
        if (!growth.is_still() || growth.at(0) != 0) reading.leave_out("the expansion of a mask");
        if (const Pair blur = read_pair(reading, mask["f"]); !blur.is_still() || blur.at(0) != float2{})
            reading.leave_out("the feathering of a mask");
        masks.push_back({read_outline(reading, mask["pt"]), read_number(reading, mask["o"], 1, kPercent), mode->second,
                         is_set(mask["inv"])});
    }
    return masks;
}

void note_unsupported(Reading& reading, const Json& layer) {
    constexpr int kFirstLumaMatte = 3;
    if (is_set(layer["ddd"])) reading.warn("a 3D layer is not supported, and is drawn flat");
    if (code_of(layer["bm"]) != 0) reading.leave_out("a blend mode");
    if (code_of(layer["tt"]) >= kFirstLumaMatte) reading.leave_out("a luma matte");
    if (layer["sy"].size() > 0) reading.leave_out("a layer style");
    if (is_set(layer["mb"])) reading.leave_out("motion blur");
    for (const Json& effect : layer["ef"].items()) {
        if (!effect["en"] || is_set(effect["en"]))
            reading.leave_out("the effect '" + std::string{effect["nm"].text()} + "'");
    }
}

void link(Composition& composition, const std::vector<Json>& layers) {
    std::map<int, const Layer*> by_number;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (layers[index]["ind"]) by_number.emplace(code_of(layers[index]["ind"]), &composition[index]);
    }
    const auto find = [&](const Json& number) {
        const auto found = number ? by_number.find(code_of(number)) : by_number.end();
        return found == by_number.end() ? nullptr : found->second;
    };
    for (std::size_t index = 0; index < layers.size(); ++index) {
        Layer& layer = composition[index];
        layer.parent = find(layers[index]["parent"]);
        const int matte = code_of(layers[index]["tt"]);
        if (matte != 1 && matte != 2) continue;
        layer.matte = layers[index]["tp"] || index == 0 ? find(layers[index]["tp"]) : &composition[index - 1];
        layer.matte_blend = matte == 1 ? ui::Blend::keep_inside : ui::Blend::keep_outside;
    }
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Layer& layer = composition[index];
        std::size_t count = 0;
        for (const Layer* above = layer.parent; above != nullptr; above = above->parent) {
            if (above == &layer) layers[index].refuse("the layer '", layer.name, "' is its own ancestor");
            if (++count > kMaxParents) layers[index].refuse("has more than the limit of ", kMaxParents, " ancestors");
        }
    }
}

}  // namespace

LayerReader::LayerReader(const Json& file, std::filesystem::path folder, const ui::Fonts& fonts, Warnings& warnings)
    : file_{file}, folder_{std::move(folder)}, typefaces_{file, fonts}, warnings_{warnings} {
    for (const Json& asset : file["assets"].items()) assets_.emplace(asset["id"].text(), Asset{asset});
}

std::shared_ptr<const Composition> LayerReader::read(const Json& layers) {
    if (layers.size() > Stage::kMaxElements)
        layers.refuse("has more than the limit of ", Stage::kMaxElements, " layers");
    const std::vector<Json> items = layers.items();
    const auto composition = std::make_shared<Composition>();
    for (const Json& layer : items) {
        Reading reading{warnings_, file_["slots"], std::string{layer["nm"].text(layer.path())}};
        composition->push_back(read_layer(reading, layer));
    }
    link(*composition, items);
    return composition;
}

Layer LayerReader::read_layer(Reading& reading, const Json& layer) {
    const bool is_hidden = is_set(layer["hd"]), is_matte = is_set(layer["td"]);
    if (!is_hidden) note_unsupported(reading, layer);
    return {.name = reading.layer,
            .motion = {reading, layer["ks"], is_set(layer["ao"])},
            .first_frame = number_of(layer["ip"], -__FLT_MAX__),
            .end_frame = number_of(layer["op"], __FLT_MAX__),
            .is_drawn = !is_hidden && !is_matte,
            .body = is_hidden && !is_matte ? Body{} : read_body(reading, layer),
            .masks = read_masks(reading, layer)};
}

Body LayerReader::read_body(Reading& reading, const Json& layer) {
    const int type = code_of(layer["ty"], kNull);
    if (type == kShapes) return read_shapes(reading, layer);
    if (type == kText) return read_text(reading, layer, typefaces_);
    if (type == kSolid) return read_solid(layer);
    if (type != kPrecomposition && type != kImage) {
        if (type != kNull)
            reading.leave_out(type == kAudio    ? "sound"
                              : type == kCamera ? "a camera"
                                                : "a layer of type " + std::to_string(type));
        return {};
    }
    const auto found = assets_.find(layer["refId"].text());
    if (found == assets_.end()) layer["refId"].refuse("no asset has the id '", layer["refId"].text(), "'");
    Asset& asset = found->second;
    if (type == kPrecomposition) return read_precomposition(reading, layer, asset);
    if (!asset.picture) asset.picture = read_picture(reading, asset.json);
    return still(*asset.picture);
}

Body LayerReader::read_precomposition(Reading& reading, const Json& layer, Asset& asset) {
    if (std::ranges::contains(open_, &asset))
        layer.refuse("the precomposition '", asset.json["id"].text(), "' contains itself, through the layer '",
                     reading.layer, "'");
    if (open_.size() + std::max<std::size_t>(asset.depth, 1) > kMaxCompositionDepth)
        layer.refuse("precompositions nest more than ", kMaxCompositionDepth, " deep");
    if (!asset.composition) {
        asset.depth = 1;
        open_.push_back(&asset);
        asset.composition = read(asset.json["layers"]);
        open_.pop_back();
    }
    if (!open_.empty()) open_.back()->depth = std::max(open_.back()->depth, asset.depth + 1);

    const float start = number_of(layer["st"]), stretch = number_of(layer["sr"], 1);
    if (stretch == 0) layer["sr"].refuse("must not be 0");
    std::shared_ptr<const ui::Track<float>> remap;
    if (layer["tm"])
        remap = std::make_shared<ui::Track<float>>(read_number(reading, layer["tm"], 0, number_of(file_["fr"])));
    const float2 size{number_of(layer["w"]), number_of(layer["h"])};
    const auto frame_at = [=](float frame) { return remap ? remap->at(frame) : (frame - start) / stretch; };
    return [frame_at, size, inner = asset.composition](Stage& stage, ui::Clip clip, ui::Element element) {
        build(inner, stage, stage.movie().timeline().add_nested_clip(clip, frame_at), element);
        if (min_lane(size) <= 0) return;
        stage.movie().tree().set_blend(stage.add(element, {}, ui::fill(ui::rectangle({{0, 0}, size}), float4(1))),
                                       ui::Blend::keep_inside);
    };
}

Shared<const ui::Content> LayerReader::read_picture(Reading& reading, const Json& asset) {
    constexpr std::uint64_t kMaxPixels = 64'000'000;
    std::string_view place = asset["u"].text();
    const std::string_view name = asset["p"].text();
    // Players take even "/images/" to lie beside the file.
    if (place.starts_with('/') && !place.starts_with("//")) place.remove_prefix(1);
    const Result<Bytes> file =
        read_uri(name.starts_with("data:") ? std::string{name} : std::string{place} + std::string{name}, folder_,
                 kMaxImageFileBytes);
    if (!file) {
        reading.warn("an image is left out: " + std::string{file.error().message.view()});
        return nullptr;
    }
    const auto [width, height] = declared_size(*file);
    if ((pixels_ += std::uint64_t{width} * height) > kMaxPixels)
        asset.refuse("takes the images past the limit of ", kMaxPixels, " pixels");
    const std::optional<prefab::Image> image = decode_image(*file, asset);
    if (!image) {
        reading.warn("an image that is damaged, or neither PNG nor JPEG, is left out");
        return nullptr;
    }
    const auto bitmap = make_shared_in<ui::Bitmap>(memory::pools::ui, uint2(image->width, image->height));
    std::memcpy(bitmap->pixels.data(), image->rgba.data(), image->rgba.size());
    for (uint& pixel : bitmap->pixels) pixel = ui::Bitmap::pack(unpack_unorm4x8(pixel));
    return ui::image(bitmap, {{0, 0}, {number_of(asset["w"], float(width)), number_of(asset["h"], float(height))}});
}

}  // namespace sprawl::import::lottie
