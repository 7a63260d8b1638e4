#include <sprawl/reload/detail/recipe.h>
#include <sprawl/reload/shader_reloader.h>
#include <sprawl/trace/log.h>

#include <format>
#include <set>

namespace sprawl::reload {
namespace {

using namespace std::chrono_literals;
using Path = std::filesystem::path;

/// Asking is cheap, and unlike notifications it works through links, renames and network drives.
constexpr auto kPollInterval = 40ms;

/// Calls `work(item)` for each, starting them in order, on as many threads as there are cores.
void for_each_at_once(auto& items, const auto& work) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> threads(
        std::min<std::size_t>(items.size(), std::max(std::thread::hardware_concurrency(), 1u)));
    for (std::jthread& thread : threads) {
        thread = std::jthread{[&] {
            for (std::size_t index = next++; index < items.size(); index = next++) work(items[index]);
        }};
    }
}

std::string first_error_in(const std::string& printed) {
    const std::size_t start = printed.rfind('\n', printed.contains("error: ") ? printed.find("error: ") : 0) + 1;
    return printed.substr(start, printed.find('\n', start) - start);
}

/// One header of shaders.
struct Source {
    detail::Recipe recipe;
    std::vector<const shader::Program*> programs{};
    std::map<std::string, detail::Translated> latest{};  ///< Of the programs that have been reloaded.
    std::string problem{};
};

class Watcher final : public ShaderReloader {
public:
    Watcher(gpu::Pipelines& pipelines, std::map<std::string_view, Source> sources)
        : pipelines_{pipelines}, sources_{std::move(sources)} {
        watch_inputs();
        thread_ = std::jthread{[this](const std::stop_token& stop) { watch(stop); }};
    }

    std::string problem() const override {
        const std::scoped_lock lock{mutex_};
        return problem_;
    }
    std::uint32_t rebuilds() const override { return rebuilds_; }

private:
    static std::filesystem::file_time_type time_of(const Path& file) {
        std::error_code missing;
        return std::filesystem::last_write_time(file, missing);
    }

    void watch_inputs() {
        for (const auto& [name, source] : sources_) {
            for (const Path& input : source.recipe.inputs()) {
                if (!times_.contains(input)) times_[input] = time_of(input);
            }
        }
    }

    void watch(const std::stop_token& stop) {
        std::set<Path> saved;
        for (; !stop.stop_requested(); std::this_thread::sleep_for(kPollInterval)) {
            // An editor saves in steps, so a rebuild waits for one quiet interval.
            bool is_quiet = true;
            for (auto& [file, time] : times_) {
                if (std::exchange(time, time_of(file)) == time) continue;
                saved.insert(file);
                is_quiet = false;
            }
            if (is_quiet && !saved.empty()) rebuild(std::exchange(saved, {}), stop);
        }
    }

    void rebuild(const std::set<Path>& saved, const std::stop_token& stop) {
        const auto start = std::chrono::steady_clock::now();
        std::vector<Source*> stale;
        for (auto& [name, source] : sources_) {
            if (std::ranges::any_of(source.recipe.inputs(), [&](const Path& input) { return saved.contains(input); }))
                stale.push_back(&source);
        }
        for_each_at_once(stale, [&](Source* source) {
            if (!stop.stop_requested()) source->problem = reload(*source, start);
        });
        watch_inputs();

        // A fault in a common header fails every source alike.
        std::map<std::string, std::string> reports;
        for (const Source* source : stale) {
            if (!source->problem.empty()) reports.emplace(first_error_in(source->problem), source->problem);
        }
        for (const auto& [line, report] : reports) trace::error("The old shader stays:\n", report);
        const auto broken =
            std::ranges::find_if(sources_, [](const auto& each) { return !each.second.problem.empty(); });
        const std::scoped_lock lock{mutex_};
        problem_ = broken != sources_.end() ? first_error_in(broken->second.problem) : "";
        ++rebuilds_;
    }

    /// Gives what went wrong, or nothing.
    std::string reload(Source& source, std::chrono::steady_clock::time_point start) {
        auto translated = source.recipe.translate(source.programs);
        if (!translated) return translated.error();
        std::vector<std::pair<const shader::Program*, Result<>>> changed;
        for (const shader::Program* program : source.programs) {
            const std::string name{program->qualified_name};
            const auto entry = translated->find(name);
            if (entry == translated->end() || entry->second.interface != program->interface)
                return "error: " + name +
                       " has gone, or has other arguments or another group size; build the program again";
            const auto& [spirv, miss, closest_hit, any_hit] = entry->second.modules;
            const auto latest = source.latest.find(name);
            const bool is_same = latest != source.latest.end() ? latest->second.modules == entry->second.modules
                                                               : std::ranges::equal(spirv, program->spirv) &&
                                                                     std::ranges::equal(any_hit, program->any_hit);
            if (!is_same) changed.emplace_back(program, Result<>{});
        }
        for_each_at_once(changed, [&](auto& change) {
            auto& [program, result] = change;
            const auto& modules = translated->at(std::string{program->qualified_name}).modules;
            shader::Program edited = *program;
            edited.spirv = modules[0];
            edited.any_hit = modules[3];
            result = pipelines_.edit(*program, edited);
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
            if (result) trace::info(std::format("Reloaded {} in {:.2f} s", program->name, taken.count()));
        });
        std::string problem;
        for (const auto& [program, result] : changed) {
            const std::string name{program->qualified_name};
            if (result) source.latest[name] = translated->at(name);
            if (!result) problem = "error: " + std::string{result.error().message.view()};
        }
        return problem;
    }

    gpu::Pipelines& pipelines_;
    std::map<std::string_view, Source> sources_;
    std::map<Path, std::filesystem::file_time_type> times_;
    mutable std::mutex mutex_;
    std::string problem_;
    std::atomic<std::uint32_t> rebuilds_ = 0;
    std::jthread thread_;
};

}  // namespace

std::unique_ptr<ShaderReloader> ShaderReloader::start(gpu::Pipelines& pipelines, const Path& recipes) {
    std::map<std::string_view, Source> sources;
    for (const shader::Program* program : pipelines.in_use()) {
        if (!sources.contains(program->source)) {
            std::optional<detail::Recipe> recipe = detail::Recipe::read(recipes / program->source);
            if (!recipe) continue;
            sources.emplace(program->source, Source{*std::move(recipe)});
        }
        sources.at(program->source).programs.push_back(program);
    }
    if (sources.empty()) return nullptr;
    return std::make_unique<Watcher>(pipelines, std::move(sources));
}

}  // namespace sprawl::reload
