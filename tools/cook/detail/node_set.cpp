#include <sprawl/cook/detail/node_set.h>

namespace sprawl::cook::detail {
namespace {

template <class Array>
void save_array(const Array& array, std::vector<std::byte>& saved) {
    const format::ByteSpan bytes = std::as_bytes(std::span{array});
    const auto size = std::bit_cast<std::array<std::byte, sizeof(std::size_t)>>(bytes.size());
    saved.insert(saved.end(), size.begin(), size.end());
    saved.insert(saved.end(), bytes.begin(), bytes.end());
}

/// Gives the index of the first element that it added.
template <class Array>
std::uint32_t add_array(Array& array, format::ByteSpan& saved) {
    std::size_t size = 0;
    std::memcpy(&size, saved.data(), sizeof size);
    const std::size_t first = array.size();
    array.resize(first + size / sizeof(array[0]));
    std::ranges::copy(saved.subspan(sizeof size, size),
                      std::as_writable_bytes(std::span{array}.subspan(first)).begin());
    saved = saved.subspan(sizeof size + size);
    return std::uint32_t(first);
}

}  // namespace

std::vector<std::byte> NodeSet::save() const {
    std::vector<std::byte> saved;
    save_array(meshes, saved);
    save_array(lights, saved);
    save_array(sources, saved);
    save_array(geometry, saved);
    return saved;
}

std::span<PlacedMesh> NodeSet::add_saved(format::ByteSpan saved) {
    const std::uint32_t first_mesh = add_array(meshes, saved);
    add_array(lights, saved);
    const std::uint32_t sources_start = add_array(sources, saved);
    const std::uint32_t geometry_start = add_array(geometry, saved);
    const std::span<PlacedMesh> added = std::span{meshes}.subspan(first_mesh);
    for (PlacedMesh& mesh : added) {
        mesh.source_offset += sources_start;
        if (mesh.node.owner == format::MeshOwner::sector) mesh.node.mesh += geometry_start;
    }
    return added;
}

}  // namespace sprawl::cook::detail
