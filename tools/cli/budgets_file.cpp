#include "budgets_file.h"

#include "text_file.h"

#include <sprawl/import/detail/toml_nesting.h>
#include <sprawl/import/text.h>
#include <sprawl/memory/pools.h>

#include <toml++/toml.h>

namespace sprawl::cli {
namespace {

constexpr double kLeastMegabytes = 0.001;
constexpr double kMostMegabytes = 1e7;

/// A dotted name such as gpu_textures.vehicle is a table in TOML.
Result<> apply(const toml::table& table, const std::string& prefix, const std::string& path) {
    for (const auto& [key, value] : table) {
        const std::string name = prefix + std::string{key.str()};
        const auto line = key.source().begin.line;
        if (name == "version") continue;
        if (value.is_table() && prefix.empty() && memory::find_pool(name) != nullptr) {
            SPRAWL_TRY(apply(*value.as_table(), name + '.', path));
            continue;
        }
        const double megabytes = value.is_number() ? value.value_or(0.0) : 0;
        if (memory::find_pool(name) != nullptr && !(megabytes >= kLeastMegabytes && megabytes <= kMostMegabytes)) {
            return fail(ErrorCode::bad_input, path, ":", line, ": '", name, "' needs a number of MB above 0, as in ",
                        name, " = 80");
        }
        const double bytes = memory::find_pool(name) != nullptr ? megabytes * 1_MB : 0;
        SPRAWL_TRY(cook::in(memory::set_budget(name, std::size_t(bytes)), path, ":", line));
    }
    return {};
}

}  // namespace

Result<> apply_budgets_file(const std::string& path) {
    const std::string text = import::as_utf8(SPRAWL_TRY(read_text_file(path, 1_MB)));
    if (const std::optional<std::uint32_t> line = import::too_deep_toml_line(text))
        return fail(ErrorCode::bad_input, path, ":", *line, ": it nests too deeply to be a list of budgets");
    try {
        const toml::table table = toml::parse(text, path);
        if (table.contains("version"))
            SPRAWL_TRY(cook::in(check_version(table["version"].value_exact<std::int64_t>().value_or(0)), path));
        return apply(table, "", path);
    } catch (const toml::parse_error& error) {
        return fail(ErrorCode::bad_input, path, ":", error.source().begin.line, ": ", error.description());
    }
}

}  // namespace sprawl::cli
