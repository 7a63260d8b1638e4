#pragma once

#include <sprawl/import/gltf/accessor.h>

namespace sprawl::import::gltf {

/// The arrays of one mesh primitive that is made of triangles, whether it is plain or packed by Draco.
class Primitive {
public:
    Primitive(Document& document, Json element);

    /// Whether the element is triangles, a strip or a fan, with positions.
    [[nodiscard]] static bool has_triangles(const Json& element);

    /// How many triangles that many indices make, in the element's mode.
    [[nodiscard]] static std::size_t triangle_count(const Json& element, std::size_t indices);

    /// Such as "POSITION". Absent if the primitive has none.
    [[nodiscard]] Accessor attribute(const std::string& name) const;

    [[nodiscard]] const Accessor& positions() const { return positions_; }
    [[nodiscard]] std::size_t triangle_count() const { return triangle_count_; }
    /// Each corner is below the number of positions.
    [[nodiscard]] std::array<std::uint32_t, 3> triangle(std::size_t index) const;

private:
    enum class Mode : std::uint8_t { triangles = 4, strip, fan };

    void unpack_draco(const Json& packing);

    Document& document_;
    Json element_;
    Mode mode_;
    Accessor positions_;
    Accessor indices_;
    std::size_t triangle_count_ = 0;
    std::map<std::string, Accessor> unpacked_;
};

}  // namespace sprawl::import::gltf
