#pragma once

#include <sprawl/city/description.h>
#include <sprawl/core/result.h>

#include <filesystem>
#include <optional>

namespace sprawl::ui {
class Fonts;
}

namespace sprawl::import {

/// In degrees. A box whose `west` is greater than its `east` spans the 180th meridian.
struct GeoBox {
    double west = 0;
    double south = 0;
    double east = 0;
    double north = 0;
};

struct OsmOptions {
    std::optional<GeoBox> bbox;  ///< What to keep. Without it, the built area round the densest buildings.
    unsigned workers = 1;        ///< Threads that decode a PBF file. They end with the call, and change no result.
    const ui::Fonts* fonts = nullptr;  ///< That names may be written in. Without them, the standard ones.
};

/// Whether the name ends in .osm, .pbf, .osm.gz or .osm.bz2, in any letter case.
[[nodiscard]] bool is_osm_path(const std::filesystem::path& path);

/// Reads an OpenStreetMap extract from a local file. An object that cannot be repaired is listed in `facts.skipped`;
/// lesser faults are logged as warnings, one for each cause.
/// Fails with `not_found`, `io`, or `bad_input` for a damaged file, a bad box or nothing to build. Does not throw.
/// Threads: blocks on the file, so call it from no job. Calls may overlap.
[[nodiscard]] Result<city::Description> read_osm(const std::filesystem::path& path, const OsmOptions& options = {});

}  // namespace sprawl::import
