#include <sprawl/ui/detail/face.h>

#include <hb-ot.h>

namespace sprawl::ui::detail {
namespace {

constexpr float kBoldness = 0.03f;  ///< In ems.

float2 point_of(float x, float y) { return float2(x, -y) / float(Face::kUnits); }
Path& path_of(void* data) { return *static_cast<Path*>(data); }

hb_draw_funcs_t* make_pen() {
    hb_draw_funcs_t* pen = hb_draw_funcs_create();
    const auto move = [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x, float y, void*) {
        path_of(path).move_to(point_of(x, y));
    };
    const auto line = [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x, float y, void*) {
        path_of(path).line_to(point_of(x, y));
    };
    const auto curve = [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x1, float y1, float x2, float y2,
                          float x, float y,
                          void*) { path_of(path).curve_to(point_of(x1, y1), point_of(x2, y2), point_of(x, y)); };
    const auto close = [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, void*) { path_of(path).close(); };
    hb_draw_funcs_set_move_to_func(pen, move, nullptr, nullptr);
    hb_draw_funcs_set_line_to_func(pen, line, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(pen, curve, nullptr, nullptr);
    hb_draw_funcs_set_close_path_func(pen, close, nullptr, nullptr);
    hb_draw_funcs_make_immutable(pen);
    return pen;
}

}  // namespace

Face::Face(std::span<const std::byte> file, memory::SharedBytes storage) : storage_{std::move(storage)} {
    static std::atomic<std::uint64_t> made = 0;
    id = ++made;
    hb_blob_t* blob = hb_blob_create(reinterpret_cast<const char*>(file.data()), unsigned(file.size()),
                                     HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t* face = hb_face_create(blob, 0);
    for (const bool is_bold : {false, true}) {
        fonts_[is_bold].reset(hb_font_create(face));
        hb_font_set_scale(font(is_bold), kUnits, kUnits);
        if (is_bold) hb_font_set_synthetic_bold(font(is_bold), kBoldness, kBoldness, false);
        hb_font_make_immutable(font(is_bold));
    }
    hb_face_destroy(face);
    hb_blob_destroy(blob);
}

bool Face::is_valid() const { return hb_face_get_glyph_count(hb_font_get_face(font(false))) > 0; }

bool Face::has(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font(false), character, &glyph) != 0;
}

bool Face::is_of_family(std::string_view name) const {
    return std::ranges::any_of(
        std::array{HB_OT_NAME_ID_FONT_FAMILY, HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY}, [&](hb_ot_name_id_t which) {
            std::array<char, 128> own{};
            unsigned size = own.size();
            hb_ot_name_get_utf8(hb_font_get_face(font(false)), which, HB_LANGUAGE_INVALID, &size, own.data());
            return size > 0 && size == name.size() && strncasecmp(own.data(), name.data(), size) == 0;
        });
}

void Face::add_outline(Path& path, uint glyph, bool is_bold) const {
    static hb_draw_funcs_t* const pen = make_pen();
    hb_font_draw_glyph(font(is_bold), glyph, pen, &path);
}

Vector<std::uint32_t> characters_of(std::string_view text, memory::Source& source) {
    const GlyphBuffer buffer{hb_buffer_create()};
    hb_buffer_add_utf8(buffer.get(), text.data(), int(text.size()), 0, int(text.size()));
    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
    Vector<std::uint32_t> characters{source};
    characters.reserve(count);
    for (const hb_glyph_info_t& info : std::span{infos, count}) characters.push_back(info.codepoint);
    return characters;
}

bool is_invisible(char32_t character) {
    constexpr char32_t kFirstVariationSelector = 0xfe00, kLastVariationSelector = 0xfe0f;
    const hb_unicode_general_category_t kind = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    return kind == HB_UNICODE_GENERAL_CATEGORY_CONTROL || kind == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           (character >= kFirstVariationSelector && character <= kLastVariationSelector);
}

}  // namespace sprawl::ui::detail
