#include <sprawl/import/osm/file_formats.h>

#include <osmium/io/pbf_input.hpp>

namespace sprawl::import::osm {
namespace {

constexpr unsigned kMaxDecoders = 8;

// libosmium hands a name that starts like a URL to curl, and reads "-" from standard input. No absolute path does.
std::string local_name(const std::filesystem::path& path) { return std::filesystem::absolute(path); }

Location location_of(osmium::Location location) { return {location.y(), location.x()}; }

void copy_object(const osmium::OSMObject& source, Object& object, Extract& extract) {
    object.id = source.id();
    object.version = source.version();
    object.deleted = source.deleted();
    for (const osmium::Tag& tag : source.tags())
        object.tags.add(extract.intern(tag.key()), extract.intern(tag.value()));
}

void copy_node(const osmium::Node& source, Extract& extract, Warnings& warnings) {
    Node& node = extract.nodes.emplace_back();
    copy_object(source, node, extract);
    node.location = location_of(source.location());
    if (node.deleted || source.location().valid()) return;
    warnings.add(kNodeWithoutPlace, source_of(node));
    extract.nodes.pop_back();
}

void copy_way(const osmium::Way& source, Extract& extract) {
    Way& way = extract.ways.emplace_back();
    copy_object(source, way, extract);
    way.nodes.reserve(source.nodes().size());
    for (const osmium::NodeRef& node : source.nodes()) {
        way.nodes.push_back(node.ref());
        if (node.location().valid()) extract.add_inline_node(node.ref(), location_of(node.location()));
    }
}

void copy_relation(const osmium::Relation& source, Extract& extract) {
    Relation& relation = extract.relations.emplace_back();
    copy_object(source, relation, extract);
    for (const osmium::RelationMember& member : source.members()) {
        const auto type = static_cast<Member::Type>(osmium::item_type_to_nwr_index(member.type()));
        relation.members.push_back({type, member.ref(), extract.intern(member.role())});
    }
}

}  // namespace

void read_pbf(const std::filesystem::path& path, unsigned workers, Extract& extract, Warnings& warnings) {
    check_pbf_size(path);
    osmium::thread::Pool decoders{static_cast<int>(std::clamp(workers, 1u, kMaxDecoders))};
    osmium::io::Reader reader{osmium::io::File{local_name(path), "pbf"}, osmium::osm_entity_bits::nwr, decoders};
    try {
        while (const osmium::memory::Buffer buffer = reader.read()) {
            for (const auto& node : buffer.select<osmium::Node>()) copy_node(node, extract, warnings);
            for (const auto& way : buffer.select<osmium::Way>()) copy_way(way, extract);
            for (const auto& relation : buffer.select<osmium::Relation>()) copy_relation(relation, extract);
            extract.check_size();
        }
        reader.close();
    } catch (const std::length_error&) {
        throw;
    } catch (const std::exception& error) {
        const std::size_t count = extract.nodes.size() + extract.ways.size() + extract.relations.size();
        const std::string place = count == 0 ? "not an OSM PBF file, or damaged at its start"
                                             : "cut short or damaged after " + std::to_string(count) + " objects";
        throw std::runtime_error{place + " (" + error.what() + ")"};
    }
}

}  // namespace sprawl::import::osm
