#include <sprawl/import/authoring/authored_world.h>
#include <sprawl/import/authoring/reading.h>
#include <sprawl/import/detail/files.h>
#include <sprawl/import/world_toml.h>

namespace sprawl::import {

bool is_world_toml_path(const std::filesystem::path& path) { return has_suffix(path, ".toml"); }

Result<std::unique_ptr<prefab::WorldSource>> read_world_toml(const std::filesystem::path& path, unsigned workers,
                                                             prefab::Memo* memo) try {
    std::shared_ptr<const authoring::Layout> layout = authoring::read_layout(path)->layout;
    auto source = std::make_unique<authoring::AuthoredWorld>(std::move(layout), workers, memo);
    if (source->prefab_count() == 0) {
        return fail(ErrorCode::bad_input, path.native(), ":1: the world is empty; give it a [city] or a [node.NAME]");
    }
    return source;
} catch (const Refusal& refusal) {
    return std::unexpected{refusal.error};
} catch (const std::exception& error) {
    return fail(ErrorCode::bad_input, path.native(), ": could not be read (", error.what(), ")");
}

}  // namespace sprawl::import
