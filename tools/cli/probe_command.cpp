#include "command.h"

#include <sprawl/cook/probe.h>
#include <sprawl/import/projection.h>

#include <format>

namespace sprawl::cli {
namespace {

class ProbeCommand final : public Command {
public:
    void declare(Options& options) override {
        options.world(world_);
        options.numbers({"--at", "X,Z", "The place in metres: X east, -Z north"}, at_, 2);
        options.numbers({"--geo", "LAT,LON", "The place in degrees, in a world cooked from a map"}, geo_, 2);
    }

    Result<> check_usage() const override {
        if (at_.empty() == geo_.empty()) return fail(ErrorCode::bad_input, "give either --at X,Z or --geo LAT,LON");
        if (!geo_.empty() && (std::abs(geo_[0]) > 90 || std::abs(geo_[1]) > 180)) {
            return fail(ErrorCode::bad_input, "--geo: expected a latitude within ±90, then a longitude within ±180");
        }
        return {};
    }

    Result<> run(Output& output) override {
        const cook::WorldFile world = SPRAWL_TRY(cook::WorldFile::open(world_));
        const format::Manifest manifest = SPRAWL_TRY(world.manifest());
        const auto [x, z] = SPRAWL_TRY(place(manifest.summary));
        const std::vector<cook::Hit> hits = SPRAWL_TRY(cook::probe(world, manifest, x, z));

        output.json = {{"x", x}, {"z", z}, {"hits", Json::array()}};
        output.text = std::format("x {:.3f}, z {:.3f}{}\n", x, z, hits.empty() ? ": nothing is there" : "");
        for (const cook::Hit& hit : hits) {
            const char* kind = format::kSurfaceKindNames[std::to_underlying(hit.kind)];
            output.json["hits"].push_back({{"y", hit.y}, {"kind", kind}, {"source", hit.source}});
            output.text += std::format("{:10.3f} m  {:<9} {}\n", hit.y, kind, hit.source);
        }
        return {};
    }

private:
    Result<std::pair<double, double>> place(const format::WorldSummary& summary) const {
        if (geo_.empty()) return std::pair{at_[0], at_[1]};
        if (!summary.has_geo_origin) {
            return fail(ErrorCode::bad_input, world_,
                        ": it was not cooked from a map, so it has no latitudes; use --at X,Z");
        }
        const auto [x, z] = import::LocalProjection{{summary.latitude, summary.longitude}}.to_world(geo_[0], geo_[1]);
        return std::pair{x, z};
    }

    std::string world_;
    std::vector<double> at_, geo_;
};

}  // namespace

std::unique_ptr<Command> make_probe_command() { return std::make_unique<ProbeCommand>(); }

}  // namespace sprawl::cli
