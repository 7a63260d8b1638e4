// Readers of OSM's file formats. Each throws a `std::exception` that gives the place and the cause, but not the path.
#pragma once

#include <sprawl/import/detail/warnings.h>
#include <sprawl/import/osm/extract.h>

#include <filesystem>
#include <functional>
#include <string_view>

namespace sprawl::import::osm {

constexpr std::string_view kNodeWithoutPlace = "nodes without a valid latitude and longitude are left out";

using PieceTaker = std::function<void(std::string_view)>;

/// Hands over the unpacked bytes of a file, piece by piece.
using Unpacker = void (*)(const std::filesystem::path& path, const PieceTaker& take);
void read_plain_or_gzip(const std::filesystem::path& path, const PieceTaker& take);
void read_bzip2(const std::filesystem::path& path, const PieceTaker& take);

/// Refuses a decompression bomb. Damage is left for read_pbf() to name.
void check_pbf_size(const std::filesystem::path& path);
void read_pbf(const std::filesystem::path& path, unsigned workers, Extract& extract, Warnings& warnings);
void read_xml(const std::filesystem::path& path, Unpacker unpack, Extract& extract, Warnings& warnings);

}  // namespace sprawl::import::osm
