#include <sprawl/core/hash.h>
#include <sprawl/memory/scratch.h>
#include <sprawl/ui/detail/batcher.h>
#include <sprawl/ui/detail/cache.h>
#include <sprawl/ui/detail/face.h>
#include <sprawl/ui/detail/glyph_image.h>
#include <sprawl/ui/detail/tile_bins.h>

namespace sprawl::ui::detail {
namespace {

/// Text with a larger em, in pixels, is drawn from meshes.
constexpr float kLargestGlyphImage = 72;
constexpr float kPlacesInAPixel = 4;
constexpr float kSizesInAPixel = 16;

/// Rounded up to a power of two, so that one mesh serves a shape while it moves, turns and grows a little.
float mesh_scale_for(const Affine& map) { return exp2(ceil(log2(max(length(map.x), length(map.y))) - 1e-3f)); }

class Batcher {
public:
    Batcher(Batch& batch, const Snapshot& snapshot, const Caches& caches)
        : batch_{batch},
          snapshot_{snapshot},
          caches_{caches},
          bins_{batch.viewport.size, caches.budgets().batch_bytes, scratch_} {}

    Result<> run() {
        batch_.bitmaps.clear();
        add_background();
        add_node(snapshot_[0], batch_.viewport.placement, 1);
        if (is_too_deep_)
            return fail(ErrorCode::bad_input, "masks and faded groups nest more than ", kMaxLayers, " deep");
        if (is_too_fine_) return fail(ErrorCode::over_budget, "a shape has more than ", kMaxMeshEdges, " edges");
        if (bins_.is_full()) {
            return fail(ErrorCode::over_budget, "at this size the movie's geometry passes the limit of ",
                        caches_.budgets().batch_bytes / 1_MB, " MB");
        }
        bins_.write_to(batch_);
        return {};
    }

private:
    bool has_failed() const { return is_too_deep_ || is_too_fine_ || bins_.is_full(); }

    bool is_in_view(const Box& bounds, const Affine& map) const {
        Box seen;
        seen.grow(bounds, map);
        return min_lane(seen.high) > 0 && min_lane(float2(batch_.viewport.size) - seen.low) > 0;
    }

    void add_background() {
        if (!(batch_.viewport.background.w > 0)) return;
        constexpr std::array<Edge, 2> kSides{{{{-1, 0}, {-1, 1}}, {{2, 1}, {2, 0}}}};
        bins_.add_mesh(kSides, scaling(float2(batch_.viewport.size)),
                       add_draw(Op::fill_non_zero, batch_.viewport.background, {}, 1));
    }

    void add_node(const Node& node, const Affine& outer, float outer_opacity) {
        const float opacity = outer_opacity * node.opacity;
        if (!node.is_visible || !(opacity > 0 || node.blend == Blend::keep_inside)) return;
        const bool has_parts =
            node.first_child != kNoNode && (node.content || snapshot_[node.first_child].next_sibling != kNoNode);
        const bool is_layer = node.blend != Blend::over || node.has_masks || (opacity < 1 && has_parts);
        if (is_layer && bins_.layer_count() == kMaxLayers) return void(is_too_deep_ = true);

        if (is_layer) bins_.push_layer();
        const Affine map = outer * node.transform;
        const float inner_opacity = is_layer ? 1 : opacity;
        if (node.content && std::isnormal(map.area_scale())) add_content(*node.content, map, inner_opacity);
        for (uint index = node.first_child; index != kNoNode && !has_failed();) {
            const Node& child = snapshot_[index];
            add_node(child, map, inner_opacity);
            index = child.next_sibling;
        }
        if (is_layer) bins_.pop_layer(Op(std::to_underlying(Op::pop_over) + std::to_underlying(node.blend)), opacity);
    }

    void add_content(const Content& content, const Affine& map, float opacity) {
        const float4* colour = std::get_if<float4>(&content.paint);
        if (colour != nullptr && !(colour->w > 0)) return;
        if (content.text) return add_text(content, map, opacity);
        if (!content.path || !is_in_view(content.bounds, map)) return;
        const float scale = mesh_scale_for(map);
        caches_.meshes().get(hash_combine(content.shape_hash, asuint(scale)), mesh_,
                             [&] { add_mesh(mesh_, content, scale); });
        if (mesh_.size() > kMaxMeshEdges) return void(is_too_fine_ = true);
        const Op op = content.rule == FillRule::even_odd ? Op::fill_even_odd : Op::fill_non_zero;
        bins_.add_mesh({mesh_.data(), mesh_.size()}, map, add_draw(op, content.paint, map, opacity));
    }

    uint add_draw(Op op, const Paint& paint, const Affine& map, float opacity) {
        Draw draw{.op = op, .colour = float4(opacity)};
        std::visit([&](const auto& source) { describe(draw, source, map); }, paint);
        return bins_.add_draw(draw);
    }

    static void describe(Draw& draw, float4 colour, const Affine&) {
        draw.colour *= float4(saturate(colour.xyz), 1) * saturate(colour.w);
    }

    void describe(Draw& draw, const Gradient& gradient, const Affine& map) {
        constexpr float kFarthestFocus = 0.99f, kShortest = 1e-4f;
        const float2 axis =
            distance(gradient.start, gradient.end) > kShortest ? gradient.end - gradient.start : float2(kShortest, 0);
        const Affine frame{axis, {-axis.y, axis.x}, gradient.start};
        const float2 focus = inverse(frame).turn(gradient.focus);
        draw.source = gradient.shape == Gradient::Shape::linear ? Source::linear : Source::radial;
        draw.to_source = inverse(frame) * inverse(map);
        draw.focus = focus * (kFarthestFocus / max(length(focus), kFarthestFocus));
        draw.first = bins_.add_words({});
        draw.size.x = uint(gradient.stops.size());
        for (const Stop& stop : gradient.stops)
            std::ignore = bins_.add_words(std::bit_cast<std::array<uint, 5>>(Stop{stop.place, saturate(stop.colour)}));
    }

    void describe(Draw& draw, const Picture& picture, const Affine& map) {
        const Affine whole = map * picture.placement;
        if (!picture.bitmap || picture.bitmap->pixels.empty() || !std::isnormal(whole.area_scale()))
            return void(draw.colour = {});
        const auto [known, is_new] = bitmaps_.try_emplace(picture.bitmap.get(), uint(batch_.bitmaps.size()));
        if (is_new) batch_.bitmaps.push_back(picture.bitmap);
        draw.source = Source::bitmap;
        draw.to_source = inverse(whole);
        draw.first = known->second;
        draw.size = picture.bitmap->size;
    }

    void add_text(const Content& content, const Affine& map, float opacity) {
        constexpr Box kRoundAnyGlyph{{-3, -3}, {4, 2}};  // In ems.
        const TextLayout& text = *content.text;
        const Affine em = map * scaling(float2(text.size));
        if (!std::isnormal(em.area_scale())) return;
        const bool is_upright = em.x.y == 0 && em.y.x == 0 && abs(em.x.x - em.y.y) < 1 / kSizesInAPixel;
        const bool has_images = is_upright && em.x.x >= 1 && em.x.x <= kLargestGlyphImage;
        const uint draw = add_draw(has_images ? Op::glyph : Op::fill_non_zero, content.paint, map, opacity);
        for (const Glyph& glyph : text.glyphs) {
            const Affine placed{em.x, em.y, map.apply(glyph.place)};
            if (!is_in_view(kRoundAnyGlyph, placed) || has_failed()) continue;
            if (has_images) {
                add_glyph_image(text, glyph, placed, draw);
            } else {
                get_glyph_mesh(text, glyph, mesh_scale_for(em));
                bins_.add_mesh({mesh_.data(), mesh_.size()}, placed, draw);
            }
        }
    }

    static std::uint64_t key_of(const TextLayout& text, const Glyph& glyph, float scale) {
        return hash_combine(hash_combine(text.faces[glyph.font]->id, 2 * glyph.index + text.is_bold), asuint(scale));
    }

    void get_glyph_mesh(const TextLayout& text, const Glyph& glyph, float scale) {
        caches_.meshes().get(key_of(text, glyph, scale), mesh_, [&] {
            Path outline{scratch_};
            text.faces[glyph.font]->add_outline(outline, glyph.index, text.is_bold);
            add_fill(mesh_, outline, scale);
        });
    }

    void add_glyph_image(const TextLayout& text, const Glyph& glyph, const Affine& placed, uint draw) {
        const float2 origin = round(placed.origin * kPlacesInAPixel) / kPlacesInAPixel;
        const float size = round(placed.x.x * kSizesInAPixel) / kSizesInAPixel;
        const Affine map = translation(frac(origin)) * scaling(float2(size));
        const std::uint64_t key = hash_combine(key_of(text, glyph, size), std::bit_cast<std::uint64_t>(map.origin));
        const auto [known, is_new] = glyphs_.try_emplace(key);
        if (is_new) {
            caches_.glyphs().get(key, image_, [&] {
                get_glyph_mesh(text, glyph, mesh_scale_for(map));
                draw_glyph_image(image_, mesh_, map);
            });
            known->second = {bins_.add_words(std::span{image_.data(), image_.size()}.subspan(kGlyphRecordStart)),
                             int2(uint2(image_[0], image_[1]))};
        }
        bins_.add_glyph(known->second.first, known->second.second + int2(floor(origin)), draw);
    }

    Batch& batch_;
    const Snapshot& snapshot_;
    const Caches& caches_;
    memory::Scratch scratch_;
    TileBins bins_;
    Mesh mesh_{scratch_};
    Vector<uint> image_{scratch_};
    HashMap<std::uint64_t, std::pair<uint, int2>> glyphs_{scratch_};  ///< Each one's record and corner.
    HashMap<const Bitmap*, uint> bitmaps_{scratch_};
    bool is_too_deep_ = false;
    bool is_too_fine_ = false;
};

}  // namespace

Result<> make_batch(Batch& batch, const Snapshot& snapshot, const Caches& caches) {
    static std::atomic<std::uint64_t> made = 0;
    batch.serial = ++made;
    return Batcher{batch, snapshot, caches}.run();
}

}  // namespace sprawl::ui::detail
