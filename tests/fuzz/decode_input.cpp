// libFuzzer's entry for the importers' own decoders: the values of map tags, and the accessors of models.
#include <sprawl/core/assert.h>
#include <sprawl/import/gltf/accessor.h>
#include <sprawl/import/osm/tag_values.h>

#include <fuzzer/FuzzedDataProvider.h>

#include <cmath>

using namespace sprawl;
using namespace sprawl::import;

namespace {

void decode_tag(const std::string& value) {
    for (const std::optional<double> number : {osm::parse_length(value), osm::parse_number(value)})
        SPRAWL_CHECK(!number || !std::isnan(*number), "a tag gave no number");
    const std::optional<double> direction = osm::parse_direction(value);
    SPRAWL_CHECK(!direction || std::isfinite(*direction), "a direction is not finite");
    SPRAWL_CHECK(osm::parse_length(" " + value + " ") == osm::parse_length(value), "spaces changed a length");
    SPRAWL_CHECK(!osm::parse_number(value) || osm::parse_number(value) == osm::parse_length(value),
                 "a bare number is not metres");
    static_cast<void>(osm::parse_colour(value));
}

/// Always well-formed JSON, so that every change reaches the checks behind the parser.
std::string invent_model(FuzzedDataProvider& data, std::size_t buffer_bytes) {
    const auto number = [&](const char* key) {
        const std::uint32_t value = data.ConsumeIntegral<std::uint8_t>();
        return '"' + std::string{key} + "\":" + std::to_string(value < 250 ? value % 50 : 0xffffffff >> (255 - value));
    };
    const auto choice = [&](const char* key, std::initializer_list<const char*> values) {
        return '"' + std::string{key} + "\":" + values.begin()[data.ConsumeIntegralInRange(0uz, values.size() - 1)];
    };
    const auto join = [](std::initializer_list<std::string> members) {
        std::string text;
        for (const std::string& member : members) text += member.empty() ? "" : (text.empty() ? "" : ",") + member;
        return '{' + text + '}';
    };
    const auto maybe = [&](const std::string& member) { return data.ConsumeBool() ? member : ""; };
    const auto component = [&] {
        return choice("componentType", {"5120", "5121", "5122", "5123", "5124", "5125", "5126"});
    };
    const auto view_index = [&] { return choice("bufferView", {"0", "1"}); };
    const auto view = [&] {
        const std::string packing =
            join({R"("buffer":0)", number("byteLength"), number("count"), number("byteStride"),
                  choice("mode", {R"("ATTRIBUTES")", R"("TRIANGLES")", R"("INDICES")"}),
                  maybe(choice("filter", {R"("OCTAHEDRAL")", R"("QUATERNION")", R"("EXPONENTIAL")", R"("COLOR")"}))});
        return join({R"("buffer":0)", number("byteLength"), maybe(number("byteOffset")), maybe(number("byteStride")),
                     maybe(R"("extensions":{"EXT_meshopt_compression":)" + packing + '}')});
    };
    const std::string sparse =
        join({number("count"), R"("indices":)" + join({view_index(), number("byteOffset"), component()}),
              R"("values":)" + join({view_index(), number("byteOffset")})});
    const std::string accessor = join(
        {maybe(view_index()), maybe(number("byteOffset")), number("count"), component(), maybe(R"("normalized":true)"),
         choice("type", {R"("SCALAR")", R"("VEC2")", R"("VEC3")", R"("VEC4")", R"("MAT4")"}),
         maybe(R"("sparse":)" + sparse)});
    const std::string first_view = view();
    return join({R"("asset":{"version":"2.0"},"scene":0)",
                 R"("buffers":[{"byteLength":)" + std::to_string(buffer_bytes) + "}]",
                 R"("bufferViews":[)" + first_view + ',' + view() + ']', R"("accessors":[)" + accessor + ']'});
}

/// The buffer ends the file, so that the sanitizer sees a read past it.
Bytes as_glb(const std::string& json, const std::string& buffer) {
    const auto word = [](std::size_t value) { return std::string{reinterpret_cast<const char*>(&value), 4}; };
    const std::string chunks =
        word(json.size()) + "JSON" + json + word(buffer.size()) + std::string{"BIN\0", 4} + buffer;
    const std::string file = "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    return {file.begin(), file.end()};
}

void decode_accessor(FuzzedDataProvider& data) try {
    const std::string buffer = data.ConsumeRandomLengthString(data.remaining_bytes() / 2);
    Warnings warnings;
    gltf::Document document{as_glb(invent_model(data, buffer.size()), buffer), "", warnings};
    const gltf::Accessor accessor = gltf::read_accessor(document, document.root()["scene"]);
    for (std::size_t item = 0; item < accessor.count; ++item) {
        for (std::size_t lane = 0; lane < accessor.width; ++lane) {
            const bool is_scaled = accessor.normalised && accessor.component != gltf::Component::float32;
            SPRAWL_CHECK(std::abs(accessor.number(item, lane)) <= 1 || !is_scaled, "a normalised number passes 1");
        }
    }
} catch (const Refusal& refusal) {
    SPRAWL_CHECK(refusal.error.message.view().contains("[0]") || refusal.error.message.view().contains("[1]"),
                 "a refusal names no element");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    decode_tag({reinterpret_cast<const char*>(bytes), size});
    FuzzedDataProvider data{bytes, size};
    decode_accessor(data);
    return 0;
}
