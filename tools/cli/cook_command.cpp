#include "font_option.h"
#include "progress_bar.h"
#include "world_info.h"

#include <sprawl/city/builder.h>
#include <sprawl/city/generator.h>
#include <sprawl/import/cast.h>
#include <sprawl/import/gltf.h>
#include <sprawl/import/osm.h>
#include <sprawl/import/style_file.h>
#include <sprawl/import/world_toml.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/trace/log.h>

#include <format>

namespace sprawl::cli {
namespace {

constexpr std::size_t kSkippedInText = 5;
constexpr const char* kInputTypes = ".osm, .osm.pbf, .osm.gz, .osm.bz2, .gltf, .glb or .toml";

Result<import::GeoBox> parse_box(std::string_view text) {
    const std::vector<double> sides = SPRAWL_TRY(parse_numbers(text, 4));
    const import::GeoBox box{sides[0], sides[1], sides[2], sides[3]};
    if (std::abs(box.west) > 180 || std::abs(box.east) > 180 || box.west == box.east || box.south < -90 ||
        box.north > 90 || box.south >= box.north) {
        return fail(ErrorCode::bad_input,
                    "expected west, south, east and north in degrees, with south below north, not '", text, "'");
    }
    return box;
}

void describe_skipped(std::span<const prefab::Skipped> skipped, Output& output) {
    Json& list = output.json["skipped"] = Json::array();
    for (const auto& [source, reason] : skipped) list.push_back({{"source", source}, {"reason", reason}});
    if (skipped.empty()) return;
    output.text += std::format("  skipped    {}{}\n", skipped.size(),
                               skipped.size() > kSkippedInText ? " (--json lists all)" : "");
    for (const auto& [source, reason] : skipped | std::views::take(kSkippedInText)) {
        output.text += std::format("    {}: {}\n", source, reason);
    }
}

class CookCommand final : public Command {
public:
    void declare(Options& options) override {
        options.text({"INPUT", "", std::string{"A map, a model or a world: "} + kInputTypes}, input_);
        options.text({"-o,--output", "WORLD", "The file to write", Occurs::once}, output_);
        options.parsed({"--bbox", "W,S,E,N", "The part of a map to keep, in degrees"}, box_, parse_box);
        options.number({"--generate", "KM", "Invent a city this many kilometres on a side"}, km_, city::kMinGeneratedKm,
                       city::kMaxGeneratedKm);
        options.whole_number({"--seed", "N", "Which city to invent (default 1)"}, seed_, 0, UINT64_MAX);
        options.text({"--style", "NAME|FILE", "How a city looks: neon (the default), plain, or a .toml style file"},
                     style_);
        fonts_.declare(options);
        const auto add_to = [](std::vector<std::filesystem::path>& files) {
            return [&files](std::string_view path) -> Result<> {
                if (!import::is_gltf_path(path))
                    return fail(ErrorCode::bad_input, "expected a .gltf or .glb file, not '", path, "'");
                files.emplace_back(path);
                return {};
            };
        };
        options.custom(
            {"--person", "FILE", "A glTF model for the people, in place of the built-in ones; may be repeated",
             Occurs::any_number},
            add_to(cast_.people));
        options.custom(
            {"--car", "FILE", "The same for the cars that move; the first is the player's", Occurs::any_number},
            add_to(cast_.cars));
        options.flag("--cache", "Keep WORLD.cache, so that the next cook redoes only what changed (default for .toml)",
                     cache_);
        options.flag("--no-cache", "Neither read nor write WORLD.cache", no_cache_);
    }

    Result<> check_usage() const override {
        if (input_.has_value() == km_.has_value())
            return fail(ErrorCode::bad_input, "give either INPUT or --generate KM");
        if (cache_ && no_cache_) return fail(ErrorCode::bad_input, "give either --cache or --no-cache");
        if (seed_ && !km_) return fail(ErrorCode::bad_input, "--seed goes only with --generate");
        if ((box_ || fonts_.is_given()) &&
            (km_ || import::is_gltf_path(*input_) || import::is_world_toml_path(*input_))) {
            return fail(ErrorCode::bad_input, box_ ? "--bbox" : "--font", " goes only with an OpenStreetMap input");
        }
        if (style_ && input_ && (import::is_gltf_path(*input_) || import::is_world_toml_path(*input_))) {
            return fail(ErrorCode::bad_input,
                        "--style goes only with a map or --generate; a world names its style in [city]");
        }
        return {};
    }

    Result<> run(Output& output) override {
        std::error_code ignored;
        std::vector<std::filesystem::path> inputs{input_.value_or(""), style_.value_or("")};
        for (const auto* files : {&cast_.people, &cast_.cars}) inputs.append_range(*files);
        for (const std::filesystem::path& read : inputs) {
            if (std::filesystem::equivalent(read, output_, ignored))
                return fail(ErrorCode::bad_input, output_, ": the output would replace the input");
        }
        if (input_) SPRAWL_TRY(check_input());
        cook::OutputFile file = SPRAWL_TRY(cook::OutputFile::create(output_));

        ProgressBar bar;
        std::unique_ptr<prefab::WorldSource> source = SPRAWL_TRY(read_source(bar));
        source = SPRAWL_TRY(import::recast(std::move(source), cast_));
        Result<cook::Report> report = cook::cook(*source, std::move(file), {cache_path(), bar.callback()});
        if (!report && report.error().code == ErrorCode::bad_input && input_) report = cook::in(report, *input_);

        const cook::Report done = SPRAWL_TRY(std::move(report));
        if (!done.cache_problem.empty()) trace::warn(done.cache_problem, "; the cook kept no cache");
        SPRAWL_TRY(describe_world(output_, output));
        output.json["sectors_cooked"] = done.sectors_cooked;
        output.json["sectors_reused"] = done.sectors_reused;
        if (done.sectors_reused > 0) output.text += std::format("  reused     {} sectors\n", done.sectors_reused);
        describe_skipped(done.skipped, output);
        return {};
    }

private:
    /// Only a world that someone edits is cooked often enough to be worth the room.
    [[nodiscard]] std::filesystem::path cache_path() const {
        const bool is_edited = input_ && import::is_world_toml_path(*input_);
        return cache_ || (is_edited && !no_cache_) ? output_ + ".cache" : "";
    }

    Result<> check_input() const {
        SPRAWL_TRY(cook::File::open(*input_));
        if (import::is_osm_path(*input_) || import::is_gltf_path(*input_) || import::is_world_toml_path(*input_)) {
            return {};
        }
        return fail(ErrorCode::bad_input, *input_, ": unknown type of input; its name must end in ", kInputTypes);
    }

    Result<std::unique_ptr<prefab::WorldSource>> read_source(ProgressBar& bar) const {
        const city::Style style = SPRAWL_TRY(style_ ? import::read_style(*style_) : import::read_style());
        if (km_) {
            bar.show({"Planning the city"});
            city::GeneratorSettings settings{.km = *km_};
            settings.seed = seed_.value_or(settings.seed);
            return city::build_city(city::generate_city(settings), style);
        }
        bar.show({"Reading the input"});
        if (import::is_gltf_path(*input_)) return import::read_gltf(*input_);
        const unsigned workers = jobs::Scheduler::current().worker_count();
        if (import::is_world_toml_path(*input_)) return import::read_world_toml(*input_, workers);
        const ui::Fonts fonts = SPRAWL_TRY(fonts_.load());
        return city::build_city(SPRAWL_TRY(import::read_osm(*input_, {box_, workers, &fonts})), style);
    }

    std::optional<std::string> input_;
    std::optional<std::string> style_;
    import::CastFiles cast_;
    FontOption fonts_;
    std::string output_;
    std::optional<import::GeoBox> box_;
    std::optional<double> km_;
    std::optional<std::uint64_t> seed_;
    bool cache_ = false;
    bool no_cache_ = false;
};

}  // namespace

std::unique_ptr<Command> make_cook_command() { return std::make_unique<CookCommand>(); }

}  // namespace sprawl::cli
