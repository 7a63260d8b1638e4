#pragma once

#include <sprawl/import/gltf/document.h>
#include <sprawl/math/vector.h>

namespace sprawl::import::gltf {

/// glTF's own numbers.
enum class Component : std::uint16_t { int8 = 5120, uint8, int16, uint16, uint32 = 5125, float32 };

[[nodiscard]] std::size_t size_of(Component component);

/// A typed array, all of which lies inside its bytes. The default is an absent one. It may borrow from its document.
struct Accessor {
    Json element;  ///< For refusals.
    std::size_t count = 0;
    std::size_t width = 0;  ///< Components in each item.
    Component component = Component::float32;
    bool normalised = false;
    const std::uint8_t* data = nullptr;
    std::size_t stride = 0;
    std::shared_ptr<const Bytes> owned;

    explicit operator bool() const { return width != 0; }

    /// A normalised integer is scaled.
    [[nodiscard]] double number(std::size_t item, std::size_t lane = 0) const;
    /// Lanes past the width are 0, but the fourth is 1.
    [[nodiscard]] float4 vector(std::size_t item) const;
    /// Refuses any but a scalar of unsigned integers.
    void expect_indices() const;
    /// Refuses one that is present with another width, or with fewer items.
    void expect(std::size_t least_width, std::size_t most_width, std::size_t least_count) const;
};

/// The accessor to which `index` points, with its sparse changes applied. Absent if `index` is.
[[nodiscard]] Accessor read_accessor(Document& document, const Json& index);

}  // namespace sprawl::import::gltf
