// Formats, orders and damage.
#include "map_fixture.h"

#include <bzlib.h>
#include <protozero/pbf_writer.hpp>
#include <zlib.h>

namespace sprawl::import::test {
namespace {

// A building with a courtyard, and a street.
constexpr std::pair<int, int> kPlaces[] = {{0, 0}, {0, 9}, {9, 9}, {9, 0}, {3, 3}, {3, 6}, {6, 6}, {-2, 0}, {-2, 9}};
const std::string kOuter = R"(<way id="20"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/></way>)";
const std::string kInner = R"(<way id="21"><nd ref="5"/><nd ref="6"/><nd ref="7"/><nd ref="5"/></way>)";
const std::string kStreetTags = R"(<tag k="highway" v="residential"/><tag k="name" v="Straße"/>)";
const std::string kStreet = R"(<way id="22"><nd ref="8"/><nd ref="9"/>)" + kStreetTags + "</way>";
const std::string kBuildingTags = R"(<tag k="type" v="multipolygon"/><tag k="building" v="yes"/>)";
const std::string kBuilding = R"(<relation id="30"><member type="way" ref="20" role="outer"/>)"
                              R"(<member type="way" ref="21" role="inner"/>)" +
                              kBuildingTags + "</relation>";

std::int64_t north_of(int id) { return 480'000'000 + 1000 * kPlaces[id - 1].first; }
std::int64_t east_of(int id) { return -110'000'000 + 1000 * kPlaces[id - 1].second; }

std::string place_of(int id) {
    return " lat=\"" + std::to_string(north_of(id) / 1e7) + "\" lon=\"" + std::to_string(east_of(id) / 1e7) + "\"";
}

std::string nodes() {
    std::string text;
    for (int id = 1; id <= std::ssize(kPlaces); ++id)
        text += "<node id=\"" + std::to_string(id) + "\"" + place_of(id) + "/>\n";
    return text;
}

std::string document(const std::string& body) { return "<osm version=\"0.6\">\n" + body + "\n</osm>\n"; }
std::string clean() { return document(nodes() + kOuter + kInner + kStreet + kBuilding); }

// The same map, by the field numbers of fileformat.proto and osmformat.proto.
using protozero::pbf_writer;

std::string pbf_of(const std::string& block) {
    std::string file;
    const auto add_blob = [&](const char* type, const std::string& data) {
        uLongf size = compressBound(data.size());
        std::string packed(size, 0), blob, header;
        compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(data.data()),
                 data.size());
        pbf_writer{blob}.add_int32(2, static_cast<int>(data.size()));
        pbf_writer{blob}.add_bytes(3, packed.data(), size);
        pbf_writer{header}.add_string(1, type);
        pbf_writer{header}.add_int32(3, static_cast<int>(blob.size()));
        file += std::string{0, 0, 0, static_cast<char>(header.size())} + header + blob;
    };
    std::string features;
    pbf_writer{features}.add_string(4, "OsmSchema-V0.6");
    add_blob("OSMHeader", features);
    add_blob("OSMData", block);
    return file;
}

std::string clean_pbf() {
    std::string strings;
    for (const char* text : {"", "highway", "residential", "name", "Straße", "type", "multipolygon", "building", "yes",
                             "outer", "inner"}) {
        pbf_writer{strings}.add_string(1, text);
    }
    std::string block;
    pbf_writer{block}.add_message(1, strings);
    using List = std::vector<int>;
    const auto add_object = [&](int field, int id, List keys, List values, const auto& add_rest) {
        pbf_writer block_writer{block};
        pbf_writer group{block_writer, 2};
        pbf_writer object{group, static_cast<protozero::pbf_tag_type>(field)};
        field == 1 ? object.add_sint64(1, id) : object.add_int64(1, id);
        object.add_packed_uint32(2, keys.begin(), keys.end());
        object.add_packed_uint32(3, values.begin(), values.end());
        add_rest(object);
    };
    for (int id = 1; id <= std::ssize(kPlaces); ++id) {
        add_object(1, id, {}, {}, [&](pbf_writer& node) {
            node.add_sint64(8, north_of(id));
            node.add_sint64(9, east_of(id));
        });
    }
    const auto steps = [](List list) {
        return [=](pbf_writer& way) { way.add_packed_sint64(8, list.begin(), list.end()); };
    };
    add_object(3, 20, {}, {}, steps({1, 1, 1, 1, -3}));
    add_object(3, 21, {}, {}, steps({5, 1, 1, -2}));
    add_object(3, 22, {1, 3}, {2, 4}, steps({8, 1}));
    add_object(4, 30, {5, 7}, {6, 8}, [](pbf_writer& relation) {
        const List roles{9, 10}, ids{20, 1}, types{1, 1};
        relation.add_packed_int32(8, roles.begin(), roles.end());
        relation.add_packed_sint64(9, ids.begin(), ids.end());
        relation.add_packed_int32(10, types.begin(), types.end());
    });
    return pbf_of(block);
}

std::string bzip2(std::string text) {
    std::string packed(text.size() + 1000, 0);
    auto size = static_cast<unsigned>(packed.size());
    BZ2_bzBuffToBuffCompress(packed.data(), &size, text.data(), static_cast<unsigned>(text.size()), 1, 0, 0);
    return packed.substr(0, size);
}

class OsmFiles : public OsmTest {
protected:
    std::string summary(const std::string& name, const std::string& bytes) {
        return summary_of(value_of(read_path(write(name, bytes))));
    }
    std::string refusal(const std::string& name, const std::string& bytes) {
        const std::string message = message_of(read_path(write(name, bytes)));
        EXPECT_TRUE(message.starts_with((folder_ / name).native() + ": ")) << message;
        return message;
    }
    std::string gzip(const std::string& text) {
        gzFile file = gzopen((folder_ / "packed").c_str(), "wb");
        gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
        gzclose(file);
        return sprawl::test::read_file(folder_ / "packed");
    }
};

TEST_F(OsmFiles, EveryFormatGivesTheSameCity) {
    const city::Description city = value_of(read_path(write("a.osm", clean())));
    ASSERT_EQ(city.buildings.size(), 1);
    EXPECT_EQ(city.buildings[0].outline.at(0).holes.size(), 1);
    EXPECT_EQ(city.roads.at(0).name, "Straße");
    EXPECT_MENTIONS(city.facts.attribution, "© OpenStreetMap contributors");
    EXPECT_EQ(log_, "");

    const std::string expected = summary_of(city);
    EXPECT_EQ(summary("a.OSM.PBF", clean_pbf()), expected);
    EXPECT_EQ(summary("a.Osm.Gz", gzip(clean())), expected);
    EXPECT_EQ(summary("a.osm.BZ2", bzip2(clean())), expected);
    EXPECT_EQ(summary("parallel.osm.bz2", bzip2(clean().substr(0, 99)) + bzip2(clean().substr(99))), expected);
    EXPECT_EQ(summary("marked.osm", "\xef\xbb\xbf" + clean()), expected);
    EXPECT_EQ(summary("pasted.osm", "\xef\xbb\xbf\r\n <?xml version=\"1.0\"?>" + clean()), expected);
}

TEST_F(OsmFiles, OrderRepeatsAndDeletionsChangeNothing) {
    const std::string expected = summary("a.osm", clean());
    EXPECT_EQ(summary("a.osm", document(kBuilding + kStreet + kInner + kOuter + nodes())), expected);
    const std::string bare_street = R"(<way id="22"><nd ref="8"/><nd ref="9"/></way>)";
    EXPECT_EQ(summary("a.osm", document(bare_street + kStreet + bare_street + nodes() + kOuter + kInner + kOuter +
                                        kBuilding + nodes())),
              expected);

    const std::string others = R"(<way id="40" action="delete"><nd ref="1"/><nd ref="3"/>)" + kStreetTags + "</way>" +
                               R"(<way id="41" version="2" visible="false"/>)" +
                               R"(<way id="41" version="1"><nd ref="1"/><nd ref="3"/>)" + kStreetTags + "</way>";
    EXPECT_EQ(summary("a.osm", document(nodes() + kOuter + kInner + kStreet + kBuilding + others)), expected);
}

TEST_F(OsmFiles, CopiesCompleteEachOtherInAnyOrder) {
    const std::string expected = summary("a.osm", clean());
    const std::string centres = R"(<way id="22"><center lat="48" lon="-11"/>)" + kStreetTags + "</way>" +
                                R"(<relation id="30">)" + kBuildingTags + "</relation>";
    const auto both_ways = [&](const std::string& first, const std::string& second) {
        const std::string rest = nodes() + kOuter + kInner + kBuilding;
        const std::string found = summary("a.osm", document(first + rest + second));
        EXPECT_EQ(summary("a.osm", document(second + rest + first)), found);
        return found;
    };
    EXPECT_EQ(both_ways(centres, kStreet), expected);
    EXPECT_EQ(both_ways(centres, R"(<way id="22"><nd ref="8"/><nd ref="9"/></way>)"), expected);
    both_ways(kStreet, R"(<way id="22"><nd ref="8"/><nd ref="1"/>)" + kStreetTags + "</way>");
}

TEST_F(OsmFiles, ALongRemarkIsCutBetweenCharacters) {
    const std::string start(199, 'a');
    summary("a.osm", document(nodes() + kStreet + "<remark>" + start + "ééé</remark>"));
    EXPECT_MENTIONS(log_, start + "\n");
}

TEST_F(OsmFiles, OverpassGeometryStandsInForNodes) {
    const auto points = [](std::initializer_list<int> ids) {
        std::string text;
        for (const int id : ids) text += "<nd" + place_of(id) + "/>";
        return text;
    };
    const std::string body =
        "<note>ODbL</note><meta osm_base=\"\"/><way id=\"22\"><center lat=\"1\" lon=\"1\"/><nd ref=\"8\"" +
        place_of(8) + "/><nd ref=\"9\"" + place_of(9) + "/>" + kStreetTags + "</way><relation id=\"30\"><bounds/>" +
        R"(<member type="way" ref="20" role="outer">)" + points({1, 2, 3, 4, 1}) + "</member>" +
        R"(<member type="way" ref="21" role="inner">)" + points({5, 6, 7, 5}) + "</member>" + kBuildingTags +
        "</relation><remark> runtime error: Query timed out </remark>";
    const std::string expected = summary("a.osm", clean());
    EXPECT_EQ(summary("a.osm", document(body)), expected);
    EXPECT_MENTIONS(log_, "Query timed out");
}

TEST_F(OsmFiles, NegativeAndWideIds) {
    const std::string body = "<node id=\"-5\"" + place_of(1) + "/><node id=\"9007199254740993\"" + place_of(2) +
                             R"(/><way id="-7"><nd ref="-5"/><nd ref="9007199254740993"/>)" + kStreetTags + "</way>";
    const city::Road road = value_of(read_path(write("a.osm", document(body)))).roads.at(0);
    EXPECT_EQ(road.source, "way/-7");
    EXPECT_EQ(road.line.at(0).id, -5);
    EXPECT_EQ(road.line.at(1).id, 9007199254740993);
}

TEST_F(OsmFiles, BadNodesMakeOneWarning) {
    const std::string bad = R"(<node id="50" lat="91" lon="0"/><node id="51" lat="4,5" lon="0"/><node id="52"/>)";
    const std::string expected = summary("a.osm", clean());
    EXPECT_EQ(summary("a.osm", document(bad + nodes() + kOuter + kInner + kStreet + kBuilding)), expected);
    EXPECT_MENTIONS(log_, "node/50 at line 2 and 2 more");
    EXPECT_EQ(std::ranges::count(log_, '\n'), 1);
}

TEST_F(OsmFiles, ANameThatLooksLikeAnAddressIsALocalFile) {
    const std::string expected = summary("file:a.osm.pbf", clean_pbf());
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder_);
    const Result<city::Description> city = read_path("file:a.osm.pbf");
    std::filesystem::current_path(before);
    EXPECT_EQ(summary_of(value_of(city)), expected);
}

TEST_F(OsmFiles, BadFilesAreNamedWithTheCause) {
    EXPECT_MENTIONS(message_of(read_path(folder_ / "absent.osm")), "absent.osm: no such file");
    EXPECT_MENTIONS(message_of(read_path(folder_)), "is a folder");
    EXPECT_MENTIONS(refusal("a.osm.pbf", ""), "is empty");
    EXPECT_MENTIONS(refusal("a.txt", clean()), "ends in .osm");
    EXPECT_MENTIONS(refusal("a.osm", clean().substr(0, 80)), "line 3: the file is cut short");
    EXPECT_MENTIONS(refusal("a.osm", "<html><body/></html>"), "starts with <html>");
    EXPECT_MENTIONS(refusal("a.osm", R"({"elements": []})"), "ask Overpass for [out:xml]");
    EXPECT_MENTIONS(refusal("a.osm", clean_pbf()), "not OSM XML");
    EXPECT_MENTIONS(refusal("a.osm", document("<way></node>")), "line 2: damaged XML");
    EXPECT_MENTIONS(refusal("a.osm", "\n\n" + document("<way user=\"a\vb\"/>")), "line 4: a control character");
    EXPECT_MENTIONS(refusal("a.osm.pbf", clean()), "not an OSM PBF file");
    EXPECT_MENTIONS(refusal("a.osm.bz2", clean()), "bzip2");
    EXPECT_MENTIONS(refusal("a.osm", document("")), "the map is empty");
    EXPECT_MENTIONS(refusal("a.osm", document(kStreet)), "ways but no nodes");
    EXPECT_MENTIONS(refusal("a.osm", document(nodes())), "no building, road");
}

TEST_F(OsmFiles, AFileThatUnpacksWithoutEndIsRefused) {
    std::string bomb = bzip2("<osm>");
    for (const std::string& spaces : std::views::repeat(bzip2(std::string(1 << 22, ' ')), 100)) bomb += spaces;
    EXPECT_MENTIONS(refusal("a.osm.bz2", bomb), "line 1: it unpacks to more than the limit");
}

TEST_F(OsmFiles, APbfThatRepeatsALongTagWithoutEndIsRefused) {
    const auto with_tags = [](std::size_t count) {
        std::string strings, way, group, block;
        pbf_writer{strings}.add_string(1, std::string(1000, 'a'));
        pbf_writer{way}.add_int64(1, 1);
        for (const int field : {2, 3}) pbf_writer{way}.add_bytes(field, std::string(count, 0));
        pbf_writer{group}.add_message(3, way);
        pbf_writer{block}.add_message(1, strings);
        pbf_writer{block}.add_message(2, group);
        return pbf_of(block);
    };
    EXPECT_MENTIONS(refusal("a.osm.pbf", with_tags(1000)), "ways but no nodes");
    EXPECT_MENTIONS(refusal("a.osm.pbf", with_tags(200'000)), "it unpacks to more than the limit");
}

TEST_F(OsmFiles, NoTruncatedFileIsTakenForWhole) {
    const std::pair<std::string, std::string> files[] = {
        {"a.osm", clean()}, {"a.osm.pbf", clean_pbf()}, {"a.osm.gz", gzip(clean())}, {"a.osm.bz2", bzip2(clean())}};
    for (const auto& [name, bytes] : files) {
        for (std::size_t size = 1; size + 1 < bytes.size(); size += 7)
            EXPECT_NE(refusal(name, bytes.substr(0, size)), "no error")
                << name << ' ' << size << " of " << bytes.size();
    }
}

}  // namespace
}  // namespace sprawl::import::test
