#include <sprawl/import/lottie/composition.h>

namespace sprawl::import::lottie {
namespace {

/// It keeps its composition alive.
using HeldLayer = std::shared_ptr<const Layer>;

Shared<const ui::Content> opaque(ui::Path path) { return ui::fill(std::move(path), float4(1)); }

Shared<const ui::Content> everything() {
    constexpr float kFar = 1e6f;
    return opaque(ui::rectangle({float2(-kFar), float2(kFar)}));
}

void add_masks(const HeldLayer& layer, Stage& stage, ui::Clip clip, ui::Element parent) {
    ui::Tree& tree = stage.movie().tree();
    const ui::Blend first = layer->masks.front().blend;
    const bool starts_empty = first == ui::Blend::over || first == ui::Blend::keep_either;
    const ui::Element all = stage.add(parent, {}, starts_empty ? nullptr : everything());
    tree.set_blend(all, ui::Blend::keep_inside);
    for (const Mask& mask : layer->masks) {
        stage.count_points(mask.outline.most_points);
        const ui::Element whole = stage.add(all, {}, mask.is_inverted ? everything() : nullptr),
                          shape = stage.add(whole);
        tree.set_blend(whole, mask.blend);
        if (mask.is_inverted) tree.set_blend(shape, ui::Blend::keep_outside);
        stage.show(clip, whole, mask.outline.track.is_still() && mask.opacity.is_still(),
                   [layer, &mask, whole, shape](ui::Tree& changed, float frame) {
                       changed.set_opacity(whole, mask.opacity.at(frame));
                       changed.set_content(shape, opaque(mask.outline.track.at(frame)));
                   });
    }
}

void add_layer(const HeldLayer& layer, Stage& stage, ui::Clip outer_clip, ui::Element parent) {
    const ui::Element element = stage.add(parent, layer->name);
    const float first = layer->first_frame, end = layer->end_frame;
    // The layer's own element is left to the game, to hide or show.
    const ui::Element shown = stage.add(element);
    stage.show(outer_clip, shown, false,
               [=](ui::Tree& tree, float frame) { tree.set_visible(shown, frame >= first && frame < end); });
    // It stands still, and so costs nothing, while the layer is not shown.
    const ui::Clip clip =
        stage.movie().timeline().add_nested_clip(outer_clip, [=](float frame) { return clamp(frame, first, end); });

    bool is_still = layer->motion.opacity.is_still();
    for (const Layer* above = layer.get(); above != nullptr; above = above->parent)
        is_still &= above->motion.is_still();
    stage.show(clip, shown, is_still, [layer, shown](ui::Tree& tree, float frame) {
        ui::Affine map;
        for (const Layer* above = layer.get(); above != nullptr; above = above->parent)
            map = above->motion.at(frame) * map;
        tree.set_transform(shown, map);
        tree.set_opacity(shown, layer->motion.opacity.at(frame));
    });
    if (layer->body) layer->body(stage, clip, shown);
    if (!layer->masks.empty()) add_masks(layer, stage, clip, shown);
}

}  // namespace

void build(const std::shared_ptr<const Composition>& composition, Stage& stage, ui::Clip clip, ui::Element parent) {
    stage.count_points(composition->size());
    for (const Layer& layer : *composition | std::views::reverse) {
        if (!layer.is_drawn) continue;
        const ui::Element holder = layer.matte != nullptr ? stage.add(parent) : parent;
        add_layer({composition, &layer}, stage, clip, holder);
        if (layer.matte == nullptr) continue;
        const ui::Element matte = stage.add(holder);
        stage.movie().tree().set_blend(matte, layer.matte_blend);
        add_layer({composition, layer.matte}, stage, clip, matte);
    }
}

}  // namespace sprawl::import::lottie
