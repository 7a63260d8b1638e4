#include <sprawl/import/osm/tag_values.h>

#include <gtest/gtest.h>

namespace sprawl::import::osm {
namespace {

TEST(TagValues, LengthsAsPeopleTypeThem) {
    const std::pair<const char*, double> cases[] = {
        {"22", 22},           {"22 m", 22},        {"22m", 22},           {" 22 M ", 22},
        {"22\u00a0m", 22},    {"22,5", 22.5},      {"22.5 metres", 22.5}, {"72 ft", 21.9456},
        {"574'", 174.9552},   {"40'6\"", 12.3444}, {"40' 6''", 12.3444},  {"40 ft 6 in", 12.3444},
        {"1,250 ft", 381},    {"12;15", 15},       {"10-12 m", 12},       {"350 cm", 3.5},
        {"-2", -2},           {".5", 0.5},         {"0,125", 0.125},      {"9 м", 9},
        {"30-40 ft", 12.192}, {"30';40", 12.192},  {"15 m;40 ft", 15}};
    for (const auto& [text, metres] : cases) EXPECT_NEAR(parse_length(text).value_or(NAN), metres, 1e-9) << text;
    for (const char* text : {"", "tall", "nan", "inf", "1e9", "3 storeys", "1.2.3", "5 m 6", "m", "-", "4;x"}) {
        EXPECT_EQ(parse_length(text), std::nullopt) << text;
    }
}

TEST(TagValues, Numbers) {
    EXPECT_EQ(parse_number("2;3"), 3);
    EXPECT_EQ(parse_number("1, 4, 2"), 4);
    EXPECT_EQ(parse_number("2.5"), 2.5);
    EXPECT_EQ(parse_number("2,5"), 2.5);
    EXPECT_EQ(parse_number("-3;-1"), -1);
    EXPECT_EQ(parse_number("3 m"), std::nullopt);
}

TEST(TagValues, Directions) {
    EXPECT_EQ(parse_direction("SE"), 135);
    EXPECT_EQ(parse_direction("nnw"), 337.5);
    EXPECT_EQ(parse_direction("-90"), 270);
    EXPECT_EQ(parse_direction("up"), std::nullopt);
}

TEST(TagValues, Colours) {
    const auto rgb = [](const char* text) {
        const auto colour = parse_colour(text);
        return colour ? colour->red << 16 | colour->green << 8 | colour->blue : -1;
    };
    EXPECT_EQ(rgb("#B39c8e"), 0xb39c8e);
    EXPECT_EQ(rgb("#f80"), 0xff8800);
    EXPECT_EQ(rgb("Light Grey"), 0xd3d3d3);
    EXPECT_EQ(rgb("grey"), 0x808080);
    EXPECT_EQ(rgb("red;white"), 0xff0000);
    EXPECT_EQ(rgb("#12345"), -1);
    EXPECT_EQ(rgb("brickish"), -1);
}

TEST(TagValues, RandomTextGivesNothingOrAFiniteValue) {
    constexpr std::string_view kAlphabet = "0123456789.,;-' \"mft#e\xc2\xa0";
    std::mt19937 random{1};
    int parsed = 0;
    for (int round = 0; round < 20'000; ++round) {
        std::string text(random() % 9, ' ');
        for (char& letter : text) letter = kAlphabet[random() % kAlphabet.size()];
        const std::optional<double> length = parse_length(text);
        parsed += length.has_value();
        ASSERT_TRUE(std::isfinite(length.value_or(0))) << text;
        if (const auto number = parse_number(text)) ASSERT_EQ(length, number) << text;
        const double direction = parse_direction(text).value_or(0);
        ASSERT_TRUE(direction >= 0 && direction <= 360) << text;
    }
    EXPECT_GT(parsed, 1000);
}

}  // namespace
}  // namespace sprawl::import::osm
