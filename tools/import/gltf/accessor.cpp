#include <sprawl/import/gltf/accessor.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace sprawl::import::gltf {
namespace {

// An accessor without a buffer view is all zeros, and costs the file nothing however long it is.
constexpr std::size_t kMaxItemsWithoutData = std::size_t{1} << 24;
constexpr std::array<std::uint8_t, 16 * sizeof(float)> kZeros{};

template <class Number>
double load(const std::uint8_t* item, std::size_t lane, bool normalised) {
    Number value;
    std::memcpy(&value, item + lane * sizeof value, sizeof value);
    if (!normalised || std::floating_point<Number>) return value;
    return std::max(value / static_cast<double>(std::numeric_limits<Number>::max()), -1.0);
}

Component read_component(const Json& type) {
    const std::uint64_t number = type.whole();
    const auto component = static_cast<Component>(number);
    if (number != std::to_underlying(component) || size_of(component) == 0)
        type.refuse(number, " is not a component type");
    return component;
}

std::size_t read_width(const Json& type) {
    constexpr std::pair<std::string_view, std::size_t> kTypes[] = {
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (const auto& [name, width] : kTypes) {
        if (name == type.text()) return width;
    }
    type.refuse("must be SCALAR, VEC2, VEC3, VEC4 or MAT4 here, not \"", type.text(), "\"");
}

// Points the accessor, whose type and count are set, at the buffer view and the offset that `place` gives.
void attach(Accessor& accessor, Document& document, const Json& place) {
    const std::size_t item_size = accessor.width * size_of(accessor.component);
    const ByteSpan bytes = document.view(place["bufferView"]);
    const Json view = document.element("bufferViews", place["bufferView"]);
    const std::uint64_t stride = view["byteStride"].whole(0);
    accessor.stride = stride != 0 ? stride : item_size;
    if (accessor.stride < item_size) place.refuse("its items are longer than the byteStride of ", view.path());

    const std::uint64_t offset = place["byteOffset"].whole(0);
    const std::uint64_t end = offset + (accessor.count == 0 ? 0 : (accessor.count - 1) * accessor.stride + item_size);
    if (end > bytes.size()) place.refuse("ends at byte ", end, " of ", view.path(), ", which has ", bytes.size());
    accessor.data = bytes.data() + offset;
}

void apply_sparse(Accessor& accessor, Document& document, const Json& sparse) {
    Accessor targets{.element = sparse["indices"],
                     .count = sparse["count"].whole(),
                     .width = 1,
                     .component = read_component(sparse["indices"]["componentType"])};
    targets.expect_indices();
    attach(targets, document, sparse["indices"]);
    Accessor values{.count = targets.count, .width = accessor.width, .component = accessor.component};
    attach(values, document, sparse["values"]);

    const std::size_t size = accessor.width * size_of(accessor.component);
    document.reserve(accessor.count * size, accessor.element);
    Bytes bytes(accessor.count * size);
    for (std::size_t item = 0; item < accessor.count; ++item) {
        std::memcpy(&bytes[item * size], accessor.data + item * accessor.stride, size);
    }
    for (std::size_t change = 0; change < targets.count; ++change) {
        const auto item = static_cast<std::size_t>(targets.number(change));
        if (item >= accessor.count) sparse.refuse("changes item ", item, " of only ", accessor.count);
        std::memcpy(&bytes[item * size], values.data + change * values.stride, size);
    }
    accessor.owned = std::make_shared<const Bytes>(std::move(bytes));
    accessor.data = accessor.owned->data();
    accessor.stride = size;
}

}  // namespace

std::size_t size_of(Component component) {
    switch (component) {
        case Component::int8:
        case Component::uint8:
            return 1;
        case Component::int16:
        case Component::uint16:
            return 2;
        case Component::uint32:
        case Component::float32:
            return 4;
    }
    return 0;
}

double Accessor::number(std::size_t item, std::size_t lane) const {
    const std::uint8_t* start = data + item * stride;
    switch (component) {
        case Component::int8:
            return load<std::int8_t>(start, lane, normalised);
        case Component::uint8:
            return load<std::uint8_t>(start, lane, normalised);
        case Component::int16:
            return load<std::int16_t>(start, lane, normalised);
        case Component::uint16:
            return load<std::uint16_t>(start, lane, normalised);
        case Component::uint32:
            return load<std::uint32_t>(start, lane, normalised);
        case Component::float32:
            break;
    }
    return load<float>(start, lane, false);
}

float4 Accessor::vector(std::size_t item) const {
    float4 value{0, 0, 0, 1};
    for (std::size_t lane = 0; lane < std::min<std::size_t>(width, 4); ++lane) {
        value.lanes[lane] = static_cast<float>(number(item, lane));
    }
    return value;
}

void Accessor::expect_indices() const {
    const bool is_unsigned =
        component == Component::uint8 || component == Component::uint16 || component == Component::uint32;
    if (width != 1 || normalised || !is_unsigned)
        element.refuse("holds indices, and so must be unsigned integer scalars");
}

void Accessor::expect(std::size_t least_width, std::size_t most_width, std::size_t least_count) const {
    if (width == 0) return;
    if (width < least_width || width > most_width)
        element.refuse("has ", width, " components where ", most_width, " are needed");
    if (count < least_count) element.refuse("has ", count, " items where ", least_count, " are needed");
}

Accessor read_accessor(Document& document, const Json& index) {
    if (!index) return {};
    const Json element = document.element("accessors", index);
    Accessor accessor{.element = element,
                      .count = element["count"].whole(),
                      .width = read_width(element["type"]),
                      .component = read_component(element["componentType"]),
                      .normalised = element["normalized"].flag(),
                      .data = kZeros.data()};
    if (element["bufferView"]) {
        attach(accessor, document, element);
    } else if (accessor.count > kMaxItemsWithoutData) {
        element.refuse("has no data, and more than the limit of ", kMaxItemsWithoutData, " items");
    }
    if (const Json sparse = element["sparse"]) apply_sparse(accessor, document, sparse);
    return accessor;
}

}  // namespace sprawl::import::gltf
