// libosmium decodes a whole block before it can be stopped, and one of 32 KB can hold 32 GB of tags. So the blocks are
// measured first.
#include <sprawl/import/osm/file_formats.h>

#include <osmium/io/detail/pbf_decoder.hpp>

#include <fstream>

namespace sprawl::import::osm {
namespace {

constexpr auto kDelimited = protozero::pbf_wire_type::length_delimited;
// Fields of the format's messages.
constexpr protozero::pbf_tag_type kBlobSize = 3, kStringTable = 1, kGroup = 2, kDenseNodes = 2, kRelation = 4;
constexpr protozero::pbf_tag_type kDenseIds = 1, kDenseTags = 10, kKeys = 2, kValues = 3, kRoles = 8;

void spend(std::uint64_t bytes, std::uint64_t& allowed) {
    if (bytes > allowed) throw std::length_error{"it unpacks to more than the limit of 2,000 times its size"};
    allowed -= bytes;
}

/// No less than libosmium makes of one object, or of a run of dense nodes. It copies a string for each use of it.
void charge_object(protozero::pbf_reader object, protozero::pbf_tag_type type, std::span<const std::size_t> strings,
                   std::size_t object_bytes, std::uint64_t& allowed) {
    constexpr std::size_t kReferenceBytes = 32;
    const bool is_dense = type == kDenseNodes;
    spend(object_bytes, allowed);
    while (object.next()) {
        const protozero::pbf_tag_type field = object.tag();
        if (object.wire_type() != kDelimited) {
            object.skip();
        } else if (is_dense ? field == kDenseTags
                            : field == kKeys || field == kValues || (type == kRelation && field == kRoles)) {
            for (const std::uint32_t index : object.get_packed_uint32())
                spend(index < strings.size() ? strings[index] + 1 : 0, allowed);
        } else {
            const std::size_t each = !is_dense ? kReferenceBytes : field == kDenseIds ? object_bytes : 0;
            spend(object.get_view().size() * each, allowed);
        }
    }
}

void charge_block(protozero::data_view block, std::uint64_t& allowed) {
    constexpr std::size_t kObjectBytes = 64;
    std::vector<std::size_t> strings{};
    for (protozero::pbf_reader fields{block}; fields.next(kStringTable, kDelimited);) {
        for (protozero::pbf_reader table = fields.get_message(); table.next(1, kDelimited);)
            strings.push_back(table.get_view().size());
    }
    // Any of them may be the name of an object's mapper.
    const std::size_t object_bytes = kObjectBytes + (strings.empty() ? 0 : std::ranges::max(strings));
    spend(block.size(), allowed);
    for (protozero::pbf_reader fields{block}; fields.next(kGroup, kDelimited);) {
        for (protozero::pbf_reader group = fields.get_message(); group.next();) {
            const protozero::pbf_tag_type type = group.tag();
            if (group.wire_type() == kDelimited && type <= kRelation) {
                charge_object(group.get_message(), type, strings, object_bytes, allowed);
            } else {
                group.skip();
            }
        }
    }
}

}  // namespace

void check_pbf_size(const std::filesystem::path& path) try {
    constexpr std::uint64_t kBestRatio = 2000, kAlwaysAllowed = 256 << 20;
    std::uint64_t allowed = kAlwaysAllowed + kBestRatio * std::filesystem::file_size(path);
    std::ifstream file{path, std::ios::binary};
    file.exceptions(std::ios::failbit);
    const auto take = [&](std::uint32_t count) {
        if (count > osmium::io::detail::max_uncompressed_blob_size) throw osmium::pbf_error{"blob too large"};
        std::string bytes(count, '\0');
        file.read(bytes.data(), count);
        return bytes;
    };
    std::string block;
    for (bool is_first = true;; is_first = false) {
        std::uint32_t header_bytes = 0, blob_bytes = 0;
        for (const char byte : take(sizeof header_bytes)) header_bytes = header_bytes << 8 | std::uint8_t(byte);
        const std::string header = take(header_bytes);
        for (protozero::pbf_reader fields{header}; fields.next(kBlobSize, protozero::pbf_wire_type::varint);)
            blob_bytes = fields.get_uint32();
        const std::string blob = take(blob_bytes);
        if (!is_first) charge_block(osmium::io::detail::decode_blob(blob, block), allowed);
    }
} catch (const std::length_error&) {
    throw;
} catch (const std::exception&) {
    return;  // At the end of the file, or at damage that the reader will name.
}

}  // namespace sprawl::import::osm
