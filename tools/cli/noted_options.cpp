#include "noted_options.h"

#include "text_file.h"

#include <sprawl/core/hash.h>

#include <format>

namespace sprawl::cli {

void NotedOptions::declare(Options& options, const std::function<void(Options&)>& declare) {
    struct Noting final : Options {
        Noting(Options& to, std::map<std::string, Noted>& into) : inner{to}, noted{into} {}

        void flag(const std::string& names, const std::string& help, bool& target) override {
            inner.flag(names, help, target);
        }
        void custom(const OptionSpec& spec, std::function<Result<>(std::string_view)> accept) override {
            if (!spec.names.starts_with('-')) return inner.custom(spec, std::move(accept));
            inner.custom(spec, [&all = noted, spec, accept](std::string_view text) {
                all[spec.names].is_file = spec.value == "FILE";
                all[spec.names].values.emplace_back(text);
                return accept(text);
            });
        }

        Options& inner;
        std::map<std::string, Noted>& noted;
    } noting{options, noted_};
    declare(noting);
}

Result<Json> NotedOptions::to_json() const {
    Json json = Json::object();
    for (const auto& [name, noted] : noted_) {
        for (const std::string& value : noted.values) {
            json[name].push_back(
                noted.is_file ? std::format("{:016x}", hash_name(SPRAWL_TRY(read_text_file(value, 1000_MB)))) : value);
        }
    }
    return json;
}

}  // namespace sprawl::cli
