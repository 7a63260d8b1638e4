#include <sprawl/import/lottie/bodies.h>
#include <sprawl/import/lottie/properties.h>

namespace sprawl::import::lottie {
namespace {

/// The size at which a file gives its letters and their ascent.
constexpr float kLetterSize = 100;
constexpr std::size_t kPointsOfALetter = 40;

struct Document {
    float frame = 0;
    std::string text;
    ui::TextStyle style;
    float2 origin{};
    std::optional<float4> fill{};
    std::optional<float4> stroke{};
    float stroke_width = 0;
    bool is_stroke_on_top = false;
    std::optional<ui::Path> letters{};  ///< Of `text`, from the file's own outlines.
};

struct Elements {
    ui::Element under, over;
};

void show(ui::Tree& tree, Elements elements, const Document& document, const ui::Fonts& fonts,
          std::optional<std::string_view> other_text = {}) {
    const bool has_letters = document.letters && !other_text;
    const ui::TextLayout layout =
        ui::lay_out(has_letters ? "" : other_text.value_or(document.text), document.style, fonts);
    Shared<const ui::Content> fill, stroke;
    if (document.fill)
        fill = has_letters ? ui::fill(*document.letters, *document.fill) : ui::lettering(layout, *document.fill);
    if (document.stroke)
        stroke =
            ui::stroke(has_letters ? *document.letters : layout.outlines(), *document.stroke, {document.stroke_width});
    tree.set_content(elements.under, document.is_stroke_on_top ? fill : stroke);
    tree.set_content(elements.over, document.is_stroke_on_top ? stroke : fill);
    for (const ui::Element element : {elements.under, elements.over})
        tree.set_transform(element, ui::translation(document.origin));
}

void add_letter(Reading& reading, ui::Path& path, const Json& letter, const ui::Affine& place) {
    for (const Json& group : letter["data"]["shapes"].items()) {
        for (const Json& item : group["it"].items()) {
            if (item["ty"].text() == "sh") path.add(read_outline(reading, item["ks"]).track.at(0), place);
        }
    }
    if (path.points().size() > Stage::kMaxPoints)
        letter.refuse("makes a text of more than ", Stage::kMaxPoints, " points");
}

/// Nothing unless the file has them all. They are set as the designer's program exported them: one by one.
std::optional<ui::Path> own_letters(Reading& reading, const Document& document, const Json& font,
                                    const Typefaces& typefaces) {
    const ui::TextStyle& style = document.style;
    if (typefaces.letters.empty() || style.width > 0) return std::nullopt;
    const auto goes_on = [](char, char next) { return (next & 0xc0) == 0x80; };
    ui::Path all, line;
    float2 pen{};
    for (const auto bytes : document.text + '\r' | std::views::chunk_by(goes_on)) {
        const std::string_view character{bytes};
        if (character == "\r" || character == "\n" || character == "\x03") {
            all.add(std::exchange(line, ui::Path{}),
                    ui::translation({-pen.x * float(std::to_underlying(style.align)) / 2, 0}));
            pen = {0, pen.y + style.line_height * style.size};
            continue;
        }
        const auto letter = typefaces.letters.find({font["fFamily"].text(), font["fStyle"].text(), character});
        if (letter == typefaces.letters.end()) return std::nullopt;
        add_letter(reading, line, letter->second, ui::translation(pen) * ui::scaling(float2(style.size / kLetterSize)));
        pen.x += (number_of(letter->second["w"]) / kLetterSize + style.tracking) * style.size;
    }
    return all;
}

Document read_document(Reading& reading, const Json& key, const Typefaces& typefaces) {
    constexpr std::array kAligns{ui::Align::left, ui::Align::right, ui::Align::centre};
    constexpr float kUsualAscent = 75;
    const Json json = key["s"];
    const auto named = typefaces.by_name.find(json["f"].text());
    const Json font = named == typefaces.by_name.end() ? Json{} : named->second;
    const std::string_view family = font["fFamily"].text(json["f"].text());
    const float size = max(number_of(json["s"], 10), 1e-3f);
    const auto align = std::size_t(code_of(json["j"]));
    if (align >= kAligns.size()) reading.warn("justified text is not supported, and is set to the left");
    if (code_of(json["ca"]) != 0) reading.leave_out("a change of text to capitals");
    if (json["t"].text().size() > ui::kMaxTextBytes)
        json["t"].refuse("is longer than the limit of ", ui::kMaxTextBytes, " bytes");

    Document document{
        .frame = number_of(key["t"]),
        .text = std::string{json["t"].text()},
        .style = {.size = size,
                  .align = kAligns[align < kAligns.size() ? align : 0],
                  .width = point_of(json["sz"]).x,
                  .line_height = number_of(json["lh"], size * ui::TextStyle{}.line_height) / size,
                  .tracking = number_of(json["tr"]) / 1000,
                  .is_bold = font["fStyle"].text().contains("Bold") && !typefaces.fonts.have_family(family),
                  .family = Text<63>{family}},
        .origin = {0, -number_of(json["ls"])},
        .stroke_width = number_of(json["sw"]),
        .is_stroke_on_top = is_set(json["of"])};
    if (document.style.width > 0)
        document.origin +=
            point_of(json["ps"]) + float2(0, number_of(font["ascent"], kUsualAscent) / kLetterSize * size);
    if (json["fc"]) document.fill = colour_of(json["fc"]);
    if (json["sc"] && document.stroke_width > 0) document.stroke = colour_of(json["sc"]);

    document.letters = own_letters(reading, document, font, typefaces);
    if (document.letters) return document;
    if (!family.empty() && !typefaces.fonts.have_family(family))
        reading.warn("the font '" + std::string{family} + "' has not been loaded, so another takes its place");
    if (!typefaces.fonts.cover(document.text)) reading.warn("characters that no loaded font has are left out");
    return document;
}

}  // namespace

Typefaces::Typefaces(const Json& file, const ui::Fonts& loaded) : fonts{loaded} {
    for (const Json& font : file["fonts"]["list"].items()) by_name.emplace(font["fName"].text(), font);
    for (const Json& letter : file["chars"].items()) {
        // The other kind of letter is a composition.
        if (code_of(letter["t"]) == 0)
            letters[{letter["fFamily"].text(), letter["style"].text(), letter["ch"].text()}] = letter;
    }
}

Body read_text(Reading& reading, const Json& layer, const Typefaces& typefaces) {
    const Json text = layer["t"];
    if (text["a"].size() > 0) reading.leave_out("a text animator");
    if (text["p"]["m"]) reading.warn("text along a path is not supported, and is set straight");
    if (text["d"]["x"].is_text()) reading.leave_out("an expression");
    const auto documents = std::make_shared<std::vector<Document>>();
    std::size_t most_points = 0, all_points = 0;
    for (const Json& key : text["d"]["k"].items()) {
        const Document& document = documents->emplace_back(read_document(reading, key, typefaces));
        const std::size_t own_points = document.letters ? document.letters->points().size() : 0;
        if ((all_points += own_points) > Stage::kMaxPoints)
            key.refuse("makes a text of more than ", Stage::kMaxPoints, " points");
        most_points = std::max({most_points, own_points, document.text.size() * kPointsOfALetter});
    }
    if (documents->empty()) return {};
    std::ranges::stable_sort(*documents, {}, &Document::frame);

    return [documents, most_points, name = reading.layer](Stage& stage, ui::Clip clip, ui::Element element) {
        stage.count_points(most_points);
        ui::Movie& movie = stage.movie();
        const Elements elements{stage.add(element), stage.add(element)};
        const auto update = [&movie, documents, elements, name](ui::Tree& tree, float index) {
            const ui::Value& value = movie.value(name);
            const Text<31> digits{value.number()};
            const std::string_view given = value.is_number() ? digits.view() : value.text();
            show(tree, elements, (*documents)[std::size_t(index)], movie.fonts(),
                 value == ui::Value{} ? std::nullopt : std::optional{given});
        };
        // Its frame is the document's number, so text is shaped only when that changes.
        const ui::Clip shown = movie.timeline().add_nested_clip(clip, [documents](float frame) {
            const auto next = std::ranges::upper_bound(*documents, frame, {}, &Document::frame);
            return float(std::max<std::ptrdiff_t>(next - documents->begin() - 1, 0));
        });
        movie.timeline().animate(shown, element, update);
        movie.bind(name, [&movie, update, shown](ui::Tree& tree, const ui::Value&) {
            update(tree, movie.timeline().frame_of(shown));
        });
    };
}

}  // namespace sprawl::import::lottie
