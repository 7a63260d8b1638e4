#include <sprawl/format/font.h>

#include <boost/nowide/utf/utf.hpp>

#include <algorithm>

namespace sprawl::format {
namespace {

constexpr Glyph kGlyphs[] = {
    {'A', "002640 1232"},
    {'B', "00063645443342413000 0333"},
    {'C', "4536160501103041"},
    {'D', "00063645413000"},
    {'E', "46060040 0333"},
    {'F', "460600 0333"},
    {'G', "45361605011030414323"},
    {'H', "0006 4046 0343"},
    {'I', "2026"},
    {'J', "464130100102"},
    {'K', "0006 461340 0313"},
    {'L', "060040"},
    {'M', "0006234640"},
    {'N', "00064046"},
    {'O', "100105163645413010"},
    {'P', "00063645443303"},
    {'Q', "100105163645413010 2240"},
    {'R', "00063645443303 2340"},
    {'S', "453616050413334241301001"},
    {'T', "2026 0646"},
    {'U', "060110304146"},
    {'V', "062046"},
    {'W', "0610233046"},
    {'X', "0046 0640"},
    {'Y', "062346 2320"},
    {'Z', "06460040"},
    {'0', "100105163645413010 1234"},
    {'1', "152620 1030"},
    {'2', "05163645440040"},
    {'3', "05163645443323 334241301001"},
    {'4', "30360242"},
    {'5', "460604344341301001"},
    {'6', "36160501103041423303"},
    {'7', "064610"},
    {'8', "13040516364544331302011030414233"},
    {'9', "10304145361605041343"},
    {'-', "1333"},
    {'\'', "2624"},
    {'&', "4004051626350201102042"},
    {'+', "0343 2125"},
    {'.', "2021"},
    {',', "211/"},
    {':', "2122 2425"},
    {'!', "2021 2326"},
    {'?', "051636454423 2021"},
    {'/', "0046"},
    {'(', "36252130"},
    {')', "16252110"},
    {'"', "1614 3634"},
    {'#', "1016 3036 0242 0444"},
    {'$', "4515041333423101 2026"},
    {'%', "0046 0506 4041"},
    {'*', "2125 0244 0442"},
    {'@', "3010010516364542222444"},
    {'|', "2026"},
    {U'·', "2223"},
    {U'Æ', "000426462620 2040 0343"},
    {U'Œ', "46160501104020 2026 2343"},
    {U'Ø', "100105163645413010 0046"},
    {U'Ł', "161040 0234"},
    {U'Ð', "10163645413010 0323"},
    {U'Þ', "0006 053544423101"},
    {U'ẞ', "000516462433413020"},

    {U'Б', "4606003041433404"},
    {U'Г', "460600"},
    {U'Д', "0/00404/ 1014264640"},
    {U'Ж', "2026 061300 463340 1333"},
    {U'И', "06004640"},
    {U'Л', "0011154640"},
    {U'П', "00064640"},
    {U'У', "0622 462110"},
    {U'Ф', "2026 150402113142443515"},
    {U'Ц', "0600404/ 3630"},
    {U'Ч', "06031242 4640"},
    {U'Ш', "06004046 2025"},
    {U'Щ', "0600404/ 4046 2025"},
    {U'Ъ', "0616103041433414"},
    {U'Ы', "06001021231404 4046"},
    {U'Ь', "06003041433404"},
    {U'Э', "0516364541301001 1343"},
    {U'Ю', "0006 0323 30212536454130"},
    {U'Я', "40461605041343 2300"},
    {U'Є', "4536160501103041 0333"},

    {U'Δ', "00264000"},
    {U'Θ', "100105163645413010 1333"},
    {U'Λ', "002640"},
    {U'Ξ', "0646 1333 0040"},
    {U'Σ', "4606230040"},
    {U'Ψ', "2026 060312324346"},
    {U'Ω', "001011030516364543313040"},

    // Marks, under the numbers of their combining characters.
    {0x300, "1827"},
    {0x301, "2738"},
    {0x302, "172837"},
    {0x303, "07183748"},
    {0x304, "1838"},
    {0x306, "182738"},
    {0x307, "2728"},
    {0x308, "1718 3738"},
    {0x30a, "2718293827"},
    {0x30b, "1728 3748"},
    {0x30c, "182738"},
    {0x327, "203/1."},
    {0x328, "403/4."},
};

/// Letters that are drawn as the capital at the same place in `bases`, with a mark if there is one.
struct Fold {
    char32_t mark;
    std::u32string_view letters;
    std::u32string_view bases;
};

constexpr Fold kFolds[] = {
    {0, U"АВЕЗКМНОРСТХІЈЅҐΑΒΓΕΖΗΙΚΜΝΟΠΡΤΥΦΧ", U"ABE3KMHOPCTXIJSГABГEZHIKMNOПPTYФX"},
    {0, U"æœøłðđĐþßıєіјѕґς’‘`´ʼ“”„«»–—−_;•№", U"ÆŒØŁÐÐÐÞẞIЄIJSГΣ'''''\"\"\"\"\"----:·N"},
    {0x300, U"ÀÈÌÒÙàèìòùЀЍѐѝ", U"AEIOUAEIOUEИEИ"},
    {0x301, U"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźΆΈΉΊΌΎΏάέήίόύώЃЌѓќ", U"AEIOUYAEIOUYCCLLNNRRSSZZAEHIOYΩAEHIOYΩГKГK"},
    {0x302, U"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ", U"AEIOUAEIOUCCGGHHJJSSWWYY"},
    {0x303, U"ÃÑÕãñõĨĩŨũ", U"ANOANOIIUU"},
    {0x304, U"ĀāĒēĪīŌōŪū", U"AAEEIIOOUU"},
    {0x306, U"ĂăĔĕĞğĬĭŎŏŬŭЎЙў", U"AAEEGGIIOOUUУИУ"},
    {0x307, U"ĊċĖėĠġİŻż", U"CCEEGGIZZ"},
    {0x308, U"ÄËÏÖÜäëïöüÿŸΪΫϊϋЁЇёї", U"AEIOUAEIOUYYIYIYEIEI"},
    {0x30a, U"ÅåŮů", U"AAUU"},
    {0x30b, U"ŐőŰű", U"OOUU"},
    {0x30c, U"ČčĎďĚěĽľŇňŘřŠšŤťŽž", U"CCDDEELLNNRRSSTTZZ"},
    {0x327, U"ÇçĢģĶķĻļŅņŖŗŞşŢţȘșȚț", U"CCGGKKLLNNRRSSTTSSTT"},
    {0x328, U"ĄąĘęĮįŲų", U"AAEEIIUU"},
};
static_assert(std::ranges::all_of(kFolds, [](const Fold& fold) { return fold.letters.size() == fold.bases.size(); }));

char32_t take_character(std::string_view& text) {
    const char* at = text.data();
    const char32_t character = boost::nowide::utf::utf_traits<char>::decode(at, text.data() + text.size());
    text.remove_prefix(std::size_t(at - text.data()));
    return character;
}

bool is_mark(char32_t character) { return character >= 0x300 && character < 0x370; }

/// Each of the three plain alphabets has its capitals 32 before its small letters.
char32_t capital_of(char32_t letter) {
    const bool is_small = (letter >= 'a' && letter <= 'z') || (letter >= U'а' && letter <= U'я') ||
                          (letter >= U'α' && letter <= U'ω' && letter != U'ς');
    return is_small ? letter - 32 : letter;
}

}  // namespace

std::span<const Glyph> glyphs() { return kGlyphs; }

const Glyph* find_glyph(char32_t character) {
    const Glyph* found = std::ranges::find(kGlyphs, character, &Glyph::character);
    return found == std::end(kGlyphs) ? nullptr : found;
}

std::optional<Letter> take_letter(std::string_view& text) {
    const char32_t character = capital_of(take_character(text));
    if (character == ' ' || character == 0xa0) return Letter{};
    Letter letter{is_mark(character) ? nullptr : find_glyph(character)};
    for (const Fold& fold : kFolds) {
        if (letter.glyph) break;
        const std::size_t at = fold.letters.find(character);
        if (at != fold.letters.npos) letter = {find_glyph(fold.bases[at]), find_glyph(fold.mark)};
    }
    // Some systems save a mark as a character of its own.
    for (std::string_view rest = text; !rest.empty(); text = rest) {
        const char32_t next = take_character(rest);
        if (!is_mark(next)) break;
        if (const Glyph* mark = find_glyph(next)) letter.mark = mark;
    }
    return letter.glyph ? std::optional(letter) : std::nullopt;
}

}  // namespace sprawl::format
