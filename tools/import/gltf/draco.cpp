// All that includes Draco.
#include <sprawl/import/gltf/primitive.h>

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace sprawl::import::gltf {
namespace {

Component component_of(draco::DataType type, const Json& user) {
    switch (type) {
        case draco::DT_INT8:
            return Component::int8;
        case draco::DT_UINT8:
            return Component::uint8;
        case draco::DT_INT16:
            return Component::int16;
        case draco::DT_UINT16:
            return Component::uint16;
        case draco::DT_UINT32:
            return Component::uint32;
        case draco::DT_FLOAT32:
            return Component::float32;
        default:
            user.refuse("has a component type that glTF does not allow");
    }
}

// Gives the accessor, whose type and count are set, bytes of its own to be filled.
std::uint8_t* allocate(Accessor& accessor, Document& document) {
    accessor.stride = accessor.width * size_of(accessor.component);
    document.reserve(accessor.count * accessor.stride, accessor.element);
    const auto bytes = std::make_shared<Bytes>(accessor.count * accessor.stride);
    accessor.owned = bytes;
    accessor.data = bytes->data();
    return bytes->data();
}

// Draco allocates for the counts in its header before it finds out whether the data holds that much.
void check_counts(draco::DecoderBuffer input, Document& document, const Json& packing) {
    constexpr std::uint64_t kBestRatio = 4096, kBytesToDecode = 48;
    const auto packed_bytes = static_cast<std::uint64_t>(input.remaining_size());
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&input, &header).ok()) return;
    input.set_bitstream_version(DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor));
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 && !draco::MetadataDecoder{}.DecodeGeometryMetadata(&input, &metadata))
        return;
    if (input.bitstream_version() < DRACO_BITSTREAM_VERSION(2, 2))
        packing.refuse("is older than Draco's format 2.2, which glTF uses");

    std::uint8_t traversal = 0;
    if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING && !input.Decode(&traversal)) return;
    std::array<std::uint32_t, 2> faces_and_points{};
    for (std::uint32_t& count : faces_and_points) draco::DecodeVarint(&count, &input);
    const std::uint64_t most = std::ranges::max(faces_and_points);
    if (most > kBestRatio * packed_bytes) packing.refuse("declares more data than its bytes can hold");
    document.expect_room(most * kBytesToDecode, packing);
}

}  // namespace

void Primitive::unpack_draco(const Json& packing) {
    const ByteSpan packed = document_.view(packing["bufferView"]);
    draco::DecoderBuffer input;
    input.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
    check_counts(input, document_, packing);
    const auto decoded = draco::Decoder{}.DecodeMeshFromBuffer(&input);
    if (!decoded.ok()) packing.refuse("its data is damaged (", decoded.status().error_msg(), ")");
    const draco::Mesh& mesh = *decoded.value();

    mode_ = Mode::triangles;
    indices_ = {
        .element = packing, .count = std::size_t{3} * mesh.num_faces(), .width = 1, .component = Component::uint32};
    std::uint8_t* corners = allocate(indices_, document_);
    for (draco::FaceIndex face{0}; face < mesh.num_faces(); ++face) {
        const auto& [first, second, third] = mesh.face(face);
        const std::array<std::uint32_t, 3> points{first.value(), second.value(), third.value()};
        std::memcpy(corners + face.value() * sizeof points, points.data(), sizeof points);
    }

    for (const std::string& name : packing["attributes"].keys()) {
        const Json id = packing["attributes"][name];
        const draco::PointAttribute* values = mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole()));
        if (values == nullptr) id.refuse("is not in the packed data");
        Accessor accessor{.element = document_.element("accessors", element_["attributes"][name]),
                          .count = mesh.num_points(),
                          .width = values->num_components(),
                          .component = component_of(values->data_type(), id)};
        accessor.normalised = accessor.element["normalized"].flag();
        std::uint8_t* bytes = allocate(accessor, document_);
        for (draco::PointIndex point{0}; point < mesh.num_points(); ++point) {
            const draco::AttributeValueIndex value = values->mapped_index(point);
            if (value.value() >= values->size()) id.refuse("its packed data is damaged");
            std::memcpy(bytes + point.value() * accessor.stride, values->GetAddress(value), accessor.stride);
        }
        unpacked_.emplace(name, std::move(accessor));
    }
}

}  // namespace sprawl::import::gltf
