#include <sprawl/import/gltf/instances.h>

namespace sprawl::import::gltf {

void check_instance_counts(const Document& document, std::span<const std::size_t> nodes) {
    // Instances with no buffer view cost the file nothing, and the cook as much as any others.
    constexpr std::uint64_t kMostInstances = 10'000'000, kMostWithoutData = 65'536;
    std::uint64_t all = 0, without_data = 0;
    for (const std::size_t index : nodes) {
        const Json node = document.root()["nodes"].at(index);
        const Json attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
        std::uint64_t declared = 0, stored = 0;
        for (const std::string_view name : {"TRANSLATION", "ROTATION", "SCALE"}) {
            if (!attributes[name]) continue;
            const Json accessor = document.element("accessors", attributes[name]);
            declared = std::max(declared, accessor["count"].whole());
            stored = std::max(stored, (accessor["bufferView"] ? accessor : accessor["sparse"])["count"].whole(0));
        }
        all += declared;
        without_data += declared - std::min(declared, stored);
        if (all > kMostInstances) node.refuse("with it the model is past the limit of 10 million instances");
        if (without_data > kMostWithoutData) {
            node.refuse("with it the model is past the limit of 65,536 instances that have no data");
        }
    }
}

}  // namespace sprawl::import::gltf
