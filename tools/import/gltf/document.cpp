#include <sprawl/import/detail/files.h>
#include <sprawl/import/gltf/document.h>

#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>

namespace sprawl::import::gltf {
namespace {

constexpr std::string_view kSupportedExtensions[] = {
    "EXT_mesh_gpu_instancing",         "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",      "KHR_lights_punctual",
    "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",      "KHR_materials_unlit",
    "KHR_meshopt_compression",         "KHR_mesh_quantization",
    "KHR_texture_transform",
};

template <class... Pieces>
[[noreturn]] void refuse(ErrorCode code, const Pieces&... pieces) {
    throw Refusal{fail(code, pieces...).error()};
}

bool has_mark(ByteSpan bytes, std::size_t at, const char (&mark)[5]) {
    return bytes.size() >= at + 4 && std::memcmp(&bytes[at], mark, 4) == 0;
}

std::uint32_t word_at(ByteSpan bytes, std::size_t at) {
    std::uint32_t word = 0;
    if (bytes.size() < at + sizeof word) refuse(ErrorCode::bad_input, "the file is cut short at byte ", bytes.size());
    std::memcpy(&word, &bytes[at], sizeof word);
    return word;
}

struct Chunks {
    ByteSpan json;
    ByteSpan binary;
};

Chunks split_glb(ByteSpan file) {
    constexpr std::size_t kFileHeader = 12;
    constexpr std::size_t kChunkHeader = 8;
    if (const std::uint32_t version = word_at(file, 4); version != 2) {
        refuse(ErrorCode::unsupported, "it is binary glTF ", version, ", and only version 2 is supported");
    }
    const std::size_t length = word_at(file, 8);
    if (length > file.size())
        refuse(ErrorCode::bad_input, "the file is cut short at byte ", file.size(), " of ", length);

    Chunks chunks;
    for (std::size_t at = kFileHeader; at + kChunkHeader <= length;) {
        const std::size_t size = word_at(file, at);
        if (at + kChunkHeader + size > length)
            refuse(ErrorCode::bad_input, "the chunk at byte ", at, " runs past the end");
        if (has_mark(file, at + 4, "JSON")) chunks.json = file.subspan(at + kChunkHeader, size);
        if (has_mark(file, at + 4, "BIN\0")) chunks.binary = file.subspan(at + kChunkHeader, size);
        at += kChunkHeader + size;
    }
    if (chunks.json.empty()) refuse(ErrorCode::bad_input, "the binary glTF has no JSON chunk");
    return chunks;
}

void check_support(const Json& root, Warnings& warnings) {
    const Json version = root["asset"]["version"];
    if (!version) version.refuse("is missing, so this is not a glTF file");
    if (!version.text().starts_with("2.")) {
        refuse(ErrorCode::unsupported, "asset.version is ", version.text(), ", and only glTF 2.0 is supported");
    }
    if (const std::string_view least = root["asset"]["minVersion"].text("2.0"); least != "2.0") {
        refuse(ErrorCode::unsupported, "asset.minVersion is ", least, ", and only glTF 2.0 is supported");
    }
    for (const Json& name : root["extensionsRequired"].items()) {
        if (std::ranges::contains(kSupportedExtensions, name.text())) continue;
        refuse(ErrorCode::unsupported, "it requires the extension ", name.text(), ", which is not supported");
    }
    for (const Json& name : root["extensionsUsed"].items()) {
        if (std::ranges::contains(kSupportedExtensions, name.text())) continue;
        const bool is_approximated = name.text() == "KHR_materials_sheen" || name.text() == "KHR_materials_specular";
        warnings.add("the optional extension " + std::string{name.text()} +
                     (is_approximated ? " is only approximated" : " is ignored"));
    }
}

}  // namespace

Document::Document(Bytes file, std::filesystem::path folder, Warnings& warnings)
    : file_{std::move(file)}, folder_{std::move(folder)}, warnings_{warnings} {
    const Chunks chunks = has_mark(file_, 0, "glTF") ? split_glb(file_) : Chunks{.json = file_};
    binary_chunk_ = chunks.binary;
    json_ = parse_json(chunks.json, "glTF");
    root_ = {json_.get(), ""};
    check_support(root_, warnings_);
}

Json Document::element(const Json& list, const Json& index) {
    Json found = list.at(index.whole());
    if (!found) index.refuse("points to ", found.path(), ", which does not exist");
    return found;
}

void Document::expect_room(std::uint64_t bytes, const Json& user) const {
    if (bytes > kMaxUnpackedBytes - reserved_) user.refuse("the model would unpack to more than the limit of 4 GiB");
}

void Document::reserve(std::uint64_t bytes, const Json& user) {
    expect_room(bytes, user);
    reserved_ += bytes;
}

ByteSpan Document::buffer(const Json& index) {
    const Json buffer = element("buffers", index);
    const std::uint64_t length = buffer["byteLength"].whole();
    ByteSpan bytes = binary_chunk_;
    if (const Json uri = buffer["uri"]) {
        const auto [stored, is_new] = buffers_.try_emplace(index.whole());
        if (is_new) {
            Result<Bytes> read = read_uri(uri.text(), folder_, length);
            if (!read) refuse(read.error().code, buffer.path(), ": ", read.error().message.view());
            reserve(read->size(), buffer);
            stored->second = std::move(*read);
        }
        bytes = stored->second;
    } else if (index.whole() != 0 || binary_chunk_.empty()) {
        buffer.refuse("has no uri, and no binary chunk holds it");
    }
    if (bytes.size() < length) {
        const std::string_view uri = buffer["uri"].text("data:");
        buffer.refuse(uri.starts_with("data:") ? "its data" : uri, " is cut short at byte ", bytes.size(), " of ",
                      length);
    }
    return bytes.first(length);
}

ByteSpan Document::slice(const Json& view) {
    const ByteSpan bytes = buffer(view["buffer"]);
    const std::uint64_t offset = view["byteOffset"].whole(0);
    const std::uint64_t length = view["byteLength"].whole();
    if (offset + length > bytes.size()) view.refuse("ends at byte ", offset + length, " of a buffer of ", bytes.size());
    return bytes.subspan(offset, length);
}

Bytes Document::unpack_meshopt(const Json& packing) {
    const ByteSpan packed = slice(packing);
    const std::uint64_t count = packing["count"].whole();
    const std::uint64_t stride = packing["byteStride"].whole();
    const std::string_view mode = packing["mode"].text();
    const std::string_view filter = packing["filter"].text("NONE");

    // The library asserts all of this.
    const bool are_indices = (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) && filter == "NONE" &&
                             (stride == 2 || stride == 4);
    const bool filter_fits = filter == "NONE" || filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == 8) ||
                             ((filter == "OCTAHEDRAL" || filter == "COLOR") && stride <= 8);
    const bool are_vertices = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0 && filter_fits;
    if (!are_indices && !are_vertices) packing.refuse("its mode, filter, count and byteStride do not go together");
    constexpr std::uint64_t kBestRatio = 2048;
    if (count * stride > kBestRatio * packed.size()) packing.refuse("declares more data than its bytes can hold");

    reserve(count * stride, packing);
    Bytes bytes(count * stride);
    int (*decode)(void*, std::size_t, std::size_t, const std::uint8_t*, std::size_t) = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(bytes.data(), count, stride, packed.data(), packed.size()) != 0) packing.refuse("its data is damaged");
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "COLOR") meshopt_decodeFilterColor(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

ByteSpan Document::view(const Json& index) {
    const Json view = element("bufferViews", index);
    Json packing = view.extension("EXT_meshopt_compression");
    if (!packing) packing = view.extension("KHR_meshopt_compression");
    if (!packing) return slice(view);
    const auto [stored, is_new] = unpacked_views_.try_emplace(index.whole());
    if (is_new) stored->second = unpack_meshopt(packing);
    return stored->second;
}

Result<> with_document(const std::filesystem::path& path, const std::function<void(Document&)>& read) try {
    Warnings warnings;
    Document document{SPRAWL_TRY(read_file(path)), path.parent_path(), warnings};
    read(document);
    warnings.log(path);
    return {};
} catch (const Refusal& refusal) {
    return std::unexpected{in_file(path, refusal.error)};
} catch (const std::exception& error) {
    return fail(ErrorCode::bad_input, path.native(), ": could not be read (", error.what(), ")");
}

}  // namespace sprawl::import::gltf
