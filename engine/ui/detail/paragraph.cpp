#include <sprawl/core/assert.h>
#include <sprawl/ui/detail/paragraph.h>

#include <fribidi/fribidi.h>

namespace sprawl::ui::detail {
namespace {

hb_script_t script_of(char32_t character) { return hb_unicode_script(hb_unicode_funcs_get_default(), character); }

bool is_space(char32_t character) { return character == ' ' || character == '\t' || character == U'\u3000'; }

bool may_wrap_between(char32_t before, char32_t after) {
    constexpr std::u32string_view kBreaksAfter = U"-/\u2010\u2013\u2014\u200b\u3001\u3002";
    const auto is_ideograph = [](char32_t character) {
        return std::ranges::contains(std::array{HB_SCRIPT_HAN, HB_SCRIPT_HIRAGANA, HB_SCRIPT_KATAKANA},
                                     script_of(character));
    };
    return !is_space(after) && (is_space(before) || kBreaksAfter.contains(before) || is_ideograph(after));
}

/// Rule L2 of the bidirectional algorithm.
void order_for_display(auto& runs) {
    std::int8_t highest = 0;
    for (const auto& run : runs) highest = std::max(highest, run.level);
    for (std::int8_t level = highest; level > 0; --level) {
        const auto is_inside = [&](const auto& run) { return run.level >= level; };
        for (auto end = runs.begin(); end != runs.end();) {
            const auto first = std::find_if(end, runs.end(), is_inside);
            end = std::find_if_not(first, runs.end(), is_inside);
            std::reverse(first, end);
        }
    }
}

}  // namespace

void Paragraph::shape(const Run& run, auto visit) {
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, characters_.data(), int(characters_.size()), run.first, int(run.end - run.first));
    hb_buffer_set_direction(buffer, run.level % 2 == 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run.script);
    // Letters that stand apart are not joined.
    const hb_feature_t ligatures{HB_TAG('l', 'i', 'g', 'a'), style_.tracking == 0, HB_FEATURE_GLOBAL_START,
                                 HB_FEATURE_GLOBAL_END};
    hb_shape(faces_[run.font]->font(style_.is_bold), buffer, &ligatures, 1);

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    const float unit = style_.size / Face::kUnits;
    for (unsigned index = 0; index < count; ++index) {
        if (infos[index].codepoint == 0) continue;  // The empty box.
        const hb_glyph_position_t& position = positions[index];
        const float spacing = position.x_advance != 0 ? style_.tracking * style_.size : 0;
        visit(infos[index].cluster, infos[index].codepoint, float2(int2(position.x_offset, -position.y_offset)) * unit,
              float(position.x_advance) * unit + spacing);
    }
}

Paragraph::Paragraph(std::span<const std::uint32_t> characters, const TextStyle& style,
                     std::span<const Shared<const Face>> faces)
    : characters_{characters}, style_{style}, faces_{faces} {
    if (characters.empty()) return;
    find_runs();
    if (style.width <= 0) return;
    advances_.resize(characters.size());
    for (const Run& run : runs_)
        shape(run, [&](uint index, uint, float2, float advance) { advances_[index] += advance; });
}

uint Paragraph::font_for(char32_t character, bool clings) const {
    // A mark must be shaped with its letter.
    if (clings && !runs_.empty() && (is_invisible(character) || faces_[runs_.back().font]->has(character)))
        return runs_.back().font;
    const auto found = std::ranges::find_if(faces_, [&](const auto& face) { return face->has(character); });
    return found == faces_.end() ? 0 : uint(found - faces_.begin());
}

void Paragraph::find_runs() {
    const auto count = FriBidiStrIndex(characters_.size());
    Vector<FriBidiCharType> types(count, 0, scratch_);
    Vector<FriBidiBracketType> brackets(count, 0, scratch_);
    Vector<FriBidiLevel> levels(count, 0, scratch_);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(characters_.data(), count, types.data());
    fribidi_get_bracket_types(characters_.data(), count, types.data(), brackets.data());
    SPRAWL_CHECK(fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction, levels.data()),
                 "out of memory");

    for (uint index = 0; index < characters_.size(); ++index) {
        const char32_t character = characters_[index];
        const hb_script_t script = script_of(character);
        const bool is_neutral = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
        const uint font = font_for(character, types[index] == FRIBIDI_TYPE_NSM || is_invisible(character));
        Run* run = runs_.empty() ? nullptr : &runs_.back();
        if (run == nullptr || run->level != levels[index] || run->font != font ||
            !(is_neutral || run->script == script || run->script == HB_SCRIPT_COMMON)) {
            run = &runs_.emplace_back(Run{index, index, levels[index], HB_SCRIPT_COMMON, font});
        }
        if (!is_neutral) run->script = script;
        ++run->end;
    }
}

uint Paragraph::end_of_line(uint first) const {
    float width = 0;
    std::optional<uint> wrap;
    for (uint index = first; index < advances_.size(); ++index) {
        const bool is_inside = index > first && advances_[index] > 0;
        if (is_inside && may_wrap_between(characters_[index - 1], characters_[index])) wrap = index;
        width += advances_[index];
        // A word that is longer than the line is cut.
        if (is_inside && width > style_.width && !is_space(characters_[index])) return wrap.value_or(index);
    }
    return uint(characters_.size());
}

float Paragraph::add_glyphs(uint first, uint end, Vector<Glyph>& glyphs) {
    while (end > first && is_space(characters_[end - 1])) --end;
    Vector<Run> line{scratch_};
    for (auto run = std::ranges::upper_bound(runs_, first, {}, &Run::end); run != runs_.end() && run->first < end;
         ++run)
        line.push_back({max(run->first, first), min(run->end, end), run->level, run->script, run->font});
    order_for_display(line);

    float width = 0;
    for (const Run& run : line) {
        shape(run, [&](uint, uint glyph, float2 offset, float advance) {
            glyphs.push_back({offset + float2(std::exchange(width, width + advance), 0), glyph, run.font});
        });
    }
    return width;
}

}  // namespace sprawl::ui::detail
