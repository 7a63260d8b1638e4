// Builds a .world file round any bytes, with no cook. Link Sprawl::format.
#pragma once

#include <sprawl/format/archive.h>
#include <sprawl/memory/pools.h>

#include <string>
#include <vector>

namespace sprawl::test {

[[nodiscard]] inline std::string_view as_text(format::ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

class ArchiveWriter {
public:
    /// In order of name.
    void add(format::PartName name, format::ByteSpan raw) { parts_.push_back(append(name, raw)); }

    /// Gives the file's bytes.
    [[nodiscard]] std::string finish() {
        const format::Part table = append({}, format::encode_part_table(parts_, memory::pools::cpu).span());
        const auto header = format::encode_header({.file_bytes = file_.size(), .table = table});
        return file_.replace(0, header.size(), as_text(header));
    }

private:
    format::Part append(format::PartName name, format::ByteSpan raw) {
        format::PackedPart packed = format::pack_part(raw, 1, memory::pools::cpu).value();
        packed.part.name = name;
        packed.part.offset = file_.size();
        file_ += as_text(packed.stored.span());
        return packed.part;
    }

    std::string file_ = std::string(format::kHeaderBytes, '\0');
    std::vector<format::Part> parts_;
};

}  // namespace sprawl::test
