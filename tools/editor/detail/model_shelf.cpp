#include <sprawl/editor/detail/model_shelf.h>

namespace sprawl::editor {
namespace {

std::size_t bytes_in(const prefab::Library& library) {
    std::size_t bytes = 0;
    for (const prefab::Image& image : library.images) bytes += image.rgba.size();
    for (const prefab::Mesh& mesh : library.meshes) {
        for (const auto& [surface, error] : mesh.levels)
            bytes += std::span{surface.vertices}.size_bytes() + std::span{surface.indices}.size_bytes() +
                     std::span{surface.materials}.size_bytes();
    }
    return bytes;
}

}  // namespace

Result<import::gltf::Scene> ModelShelf::read(const fs::path& path) {
    if (const auto found = kept_.find(path); found != kept_.end() && !found->second.files.have_changed()) {
        for (const fs::path& file : found->second.files.files | std::views::keys)
            SPRAWL_TRY(import::ReadGuard::admit(file));
        found->second.is_used = true;
        return found->second.scene;
    }
    kept_.erase(path);
    Kept model;
    const import::ReadGuard noting{[&](const fs::path& file) {
        model.files.files.emplace(file, stamp_of(file));
        return Result<>{};
    }};
    model.scene = SPRAWL_TRY(import::gltf::read_scene(path));
    std::size_t total = model.bytes = bytes_in(model.scene.library);
    for (const Kept& other : kept_ | std::views::values) total += other.bytes;
    if (total <= kMostBytes) kept_.emplace(path, model);
    return std::move(model.scene);
}

void ModelShelf::sweep() {
    std::erase_if(kept_, [](const auto& model) { return !model.second.is_used; });
    for (Kept& model : kept_ | std::views::values) model.is_used = false;
}

}  // namespace sprawl::editor
