#include <sprawl/import/gltf/primitive.h>

namespace sprawl::import::gltf {

constexpr std::string_view kDraco = "KHR_draco_mesh_compression";

bool Primitive::has_triangles(const Json& element) {
    const std::uint64_t mode = element["mode"].whole(std::to_underlying(Mode::triangles));
    if (mode > std::to_underlying(Mode::fan)) element["mode"].refuse(mode, " is not a mode");
    return mode >= std::to_underlying(Mode::triangles) && element["attributes"]["POSITION"];
}

Primitive::Primitive(Document& document, Json element)
    : document_{document},
      element_{std::move(element)},
      mode_{static_cast<Mode>(element_["mode"].whole(std::to_underlying(Mode::triangles)))} {
    if (const Json packing = element_.extension(kDraco)) {
        unpack_draco(packing);
    } else {
        indices_ = read_accessor(document, element_["indices"]);
    }
    if (indices_) indices_.expect_indices();
    positions_ = attribute("POSITION");
    positions_.expect(3, 3, 0);
    triangle_count_ = triangle_count(element_, indices_ ? indices_.count : positions_.count);
}

Accessor Primitive::attribute(const std::string& name) const {
    const auto found = unpacked_.find(name);
    return found != unpacked_.end() ? found->second : read_accessor(document_, element_["attributes"][name]);
}

std::size_t Primitive::triangle_count(const Json& element, std::size_t indices) {
    const bool separate = element["mode"].whole(0) <= std::to_underlying(Mode::triangles) || element.extension(kDraco);
    return separate ? indices / 3 : std::max<std::size_t>(indices, 2) - 2;
}

std::array<std::uint32_t, 3> Primitive::triangle(std::size_t index) const {
    std::array<std::size_t, 3> places{3 * index, 3 * index + 1, 3 * index + 2};
    if (mode_ == Mode::strip) places = {index, index + 1 + index % 2, index + 2 - index % 2};
    if (mode_ == Mode::fan) places = {index + 1, index + 2, 0};

    std::array<std::uint32_t, 3> corners{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::size_t place = places[corner];
        corners[corner] = static_cast<std::uint32_t>(indices_ ? indices_.number(place) : static_cast<double>(place));
        if (corners[corner] < positions_.count) continue;
        element_.refuse("index ", place, " of ", indices_.element.path(), " is ", corners[corner],
                        ", but there are only ", positions_.count, " vertices");
    }
    return corners;
}

}  // namespace sprawl::import::gltf
