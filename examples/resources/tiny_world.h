// Stands in for the cook, so that the example needs no city.
#pragma once

#include <sprawl/format/archive.h>
#include <sprawl/memory/pools.h>

#include <fstream>
#include <map>
#include <vector>

inline void write_tiny_world(const std::string& path, std::map<sprawl::format::PartName, std::string_view> texts) {
    using namespace sprawl;
    texts.insert({{{format::PartKind::manifest}, ""}, {{format::PartKind::roads}, ""}});
    std::ofstream file{path, std::ios::binary};
    const auto write = [&](format::ByteSpan bytes) { file.write((const char*)bytes.data(), std::ssize(bytes)); };
    const auto append = [&](format::PartName name, format::ByteSpan raw) {
        const auto [part, stored] = format::pack_part(raw, 1, memory::pools::cpu).value();
        const std::uint64_t offset = file.tellp();
        write(stored.span());
        return format::Part{name, offset, part.stored_bytes, part.raw_bytes, part.checksum};
    };

    file.seekp(format::kHeaderBytes);
    std::vector<format::Part> parts;
    for (const auto& [name, text] : texts) parts.push_back(append(name, std::as_bytes(std::span{text})));
    const format::Part table = append({}, format::encode_part_table(parts, memory::pools::cpu).span());
    const std::uint64_t size = file.tellp();
    file.seekp(0);
    write(format::encode_header({.file_bytes = size, .table = table}));
}
