#include <sprawl/ui/text.h>

#include <hb-subset.h>

namespace sprawl::ui {
namespace {

std::vector<uint> glyphs_of(std::string_view text, const Fonts& fonts = Fonts::standard()) {
    std::vector<uint> indices;
    for (const Glyph& glyph : lay_out(text, {}, fonts).glyphs) indices.push_back(glyph.index);
    return indices;
}

/// Each character set by itself, in the order given.
std::vector<uint> one_by_one(std::initializer_list<std::string_view> characters) {
    std::vector<uint> indices;
    for (const std::string_view character : characters) indices.push_back(glyphs_of(character).at(0));
    return indices;
}

float width_of(std::string_view text, const TextStyle& style = {}) {
    const Box bounds = lay_out(text, style, Fonts::standard()).bounds;
    return bounds.high.x - bounds.low.x;
}

/// The standard font, cut down to its digits.
Fonts digits_only() {
    hb_blob_t* file = hb_blob_create_from_file(SPRAWL_STANDARD_FONT);
    hb_face_t* face = hb_face_create(file, 0);
    hb_subset_input_t* wanted = hb_subset_input_create_or_fail();
    hb_set_add_range(hb_subset_input_unicode_set(wanted), '0', '9');
    hb_face_t* subset = hb_subset_or_fail(face, wanted);
    hb_blob_t* small = hb_face_reference_blob(subset);
    unsigned size = 0;
    const char* bytes = hb_blob_get_data(small, &size);
    Fonts fonts;
    EXPECT_TRUE(fonts.add(std::as_bytes(std::span{bytes, size})));
    for (hb_blob_t* blob : {small, file}) hb_blob_destroy(blob);
    for (hb_face_t* one : {subset, face}) hb_face_destroy(one);
    hb_subset_input_destroy(wanted);
    return fonts;
}

TEST(Lettering, IsKernedAndJoined) {
    EXPECT_LT(width_of("AV"), width_of("A") + width_of("V") - 0.5f);
    EXPECT_EQ(glyphs_of("fi").size(), 1u);
    // Beh, three times: from the left, its final, medial and initial forms.
    EXPECT_EQ(glyphs_of("\u0628\u0628\u0628"), one_by_one({"\ufe90", "\ufe92", "\ufe91"}));
}

TEST(Lettering, OrdersRunsOfBothDirections) {
    EXPECT_EQ(glyphs_of("a\u05d0\u05d1z"), one_by_one({"a", "\u05d1", "\u05d0", "z"}));
    EXPECT_EQ(glyphs_of("\u05d0(12)\u05d1"), one_by_one({"\u05d1", "(", "1", "2", ")", "\u05d0"}));
}

TEST(Lettering, HasNoMarkup) {
    EXPECT_EQ(glyphs_of("<b>&lt;%s{}\\n"),
              one_by_one({"<", "b", ">", "&", "l", "t", ";", "%", "s", "{", "}", "\\", "n"}));
}

TEST(Lettering, WrapsAtSpacesCutsLongWordsAndTakesAnyLineEnd) {
    const auto lines_of = [](std::string_view text, float width) {
        return lay_out(text, {.width = width}, Fonts::standard()).lines;
    };
    const float two_words = width_of("road road");
    EXPECT_EQ(lines_of("road road road road road", two_words + 1), 3u);
    EXPECT_EQ(lines_of("road road road road road", two_words - 1), 5u);
    EXPECT_EQ(lines_of("0000000000", 4.5f * width_of("0")), 3u);
    EXPECT_EQ(lines_of("a\r\nb\rc\nd", 0), 4u);
    const Box right = lay_out("road", {.align = Align::right, .width = 200}, Fonts::standard()).bounds;
    EXPECT_NEAR(right.high.x, 200, 1e-3);
}

TEST(Lettering, FallsBackThroughTheFontsAndNeverShowsABox) {
    Fonts fonts = digits_only();
    EXPECT_FALSE(fonts.cover("5th"));
    EXPECT_EQ(glyphs_of("5th", fonts).size(), 1u);

    std::ifstream file{SPRAWL_STANDARD_FONT, std::ios::binary};
    const std::vector<char> whole{std::istreambuf_iterator{file}, {}};
    ASSERT_TRUE(fonts.add(std::as_bytes(std::span{whole})));
    EXPECT_TRUE(fonts.cover("5th"));
    const TextLayout text = lay_out("5th", {}, fonts);
    ASSERT_EQ(text.glyphs.size(), 3u);
    EXPECT_EQ((std::array{text.glyphs[0].font, text.glyphs[1].font, text.glyphs[2].font}), (std::array{0u, 1u, 1u}));
    EXPECT_EQ(fonts.add(std::as_bytes(std::span{"not a font"})).error().code, ErrorCode::bad_input);
}

TEST(Lettering, KeepsWhatIsWholeInBrokenUtf8) {
    const std::vector<uint> glyphs = glyphs_of("a\xff\xc3z\xe2\x82");
    EXPECT_EQ(glyphs.front(), glyphs_of("a")[0]);
    EXPECT_TRUE(std::ranges::contains(glyphs, glyphs_of("z")[0]));
}

}  // namespace
}  // namespace sprawl::ui
