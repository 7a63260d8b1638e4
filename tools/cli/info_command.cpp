#include "world_info.h"

#include <sprawl/cook/world_file.h>

#include <format>

namespace sprawl::cli {
namespace {

class InfoCommand final : public Command {
public:
    void declare(Options& options) override { options.world(world_); }
    Result<> run(Output& output) override { return describe_world(world_, output); }

private:
    std::string world_;
};

}  // namespace

Result<> describe_world(const std::filesystem::path& path, Output& output) {
    const cook::WorldFile world = SPRAWL_TRY(cook::WorldFile::open(path));
    const format::Manifest manifest = SPRAWL_TRY(world.manifest());
    const format::FileHeader& header = world.header();
    const format::WorldSummary& summary = manifest.summary;
    const float3 extent = summary.bounds.size();
    const double road_km = summary.road_metres / 1000;

    output.json = {{"format_version", header.version},
                   {"bytes", header.file_bytes},
                   {"extent_m", {extent.x, extent.y, extent.z}},
                   {"nodes", summary.nodes},
                   {"foliage", summary.foliage},
                   {"sectors", manifest.sectors.size()},
                   {"triangles", summary.triangles},
                   {"buildings", summary.buildings},
                   {"road_km", road_km},
                   {"attribution", manifest.attribution},
                   {"quests", std::vector<std::string>{manifest.quests.begin(), manifest.quests.end()}}};
    output.text = std::format(
        "{}: {:.2f} MB, format version {}\n"
        "  extent     {:.1f} x {:.1f} x {:.1f} m\n"
        "  nodes      {}\n"
        "  foliage    {}\n"
        "  sectors    {}\n"
        "  triangles  {}\n"
        "  buildings  {}\n"
        "  roads      {:.1f} km\n",
        world.name(), double(header.file_bytes) / 1e6, header.version, extent.x, extent.y, extent.z, summary.nodes,
        summary.foliage, manifest.sectors.size(), summary.triangles, summary.buildings, road_km);
    if (!manifest.quests.empty())
        output.text += std::format("  quests     {} (--json names them)\n", manifest.quests.size());
    if (summary.has_geo_origin) {
        output.json["origin"] = {{"latitude", summary.latitude}, {"longitude", summary.longitude}};
        output.text += std::format("  origin     {:.6f}, {:.6f}\n", summary.latitude, summary.longitude);
    }
    if (!manifest.attribution.empty()) output.text += std::format("  credit     {}\n", manifest.attribution);
    return {};
}

std::unique_ptr<Command> make_info_command() { return std::make_unique<InfoCommand>(); }

}  // namespace sprawl::cli
