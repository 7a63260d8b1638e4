#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/placement.h>
#include <sprawl/cook/detail/template_cook.h>

namespace sprawl::cook::detail {
namespace {

void add_under(prefab::Properties& keys, const std::string& prefix, const prefab::Properties& settings) {
    for (const auto& [name, value] : settings) keys[prefix + name] = value;
}

/// Properties are encoded in order of name, but the first appearance is the default: so each is a list of its own.
Result<> append(std::vector<std::byte>& encoded, const prefab::EntityTemplate& source,
                std::span<const LibraryMesh> meshes) {
    prefab::Properties keys{{source.name, true}};
    for (const auto& [component, settings] : source.components) {
        keys[source.name + '/' + component] = true;
        add_under(keys, source.name + '/' + component + '.', settings);
    }
    encoded.append_range(SPRAWL_TRY(encode(keys)));

    for (const auto& [name, parts] : source.appearances) {
        keys.clear();
        for (std::size_t index = 0; const auto& [mesh, settings] : parts) {
            const std::string prefix = source.name + '/' + name + '/' + std::to_string(index++) + '/';
            add_under(keys, prefix, settings);
            if (!mesh) continue;
            if (*mesh >= meshes.size())
                return fail(ErrorCode::bad_input, "it uses mesh ", *mesh, " of ", meshes.size());
            if (meshes[*mesh].stored.facts.triangles > 0)
                keys[prefix + "mesh"] = std::vector{double(meshes[*mesh].number)};
        }
        encoded.append_range(SPRAWL_TRY(encode(keys)));
    }
    return {};
}

}  // namespace

Result<std::vector<std::byte>> cook_templates(std::span<const prefab::EntityTemplate> templates,
                                              std::span<const LibraryMesh> meshes) {
    std::vector<std::byte> encoded;
    for (const prefab::EntityTemplate& source : templates)
        SPRAWL_TRY(in(append(encoded, source, meshes), "the template '", source.name, "'"));
    return encoded;
}

}  // namespace sprawl::cook::detail
