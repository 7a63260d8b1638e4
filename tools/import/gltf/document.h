#pragma once

#include <sprawl/import/detail/json.h>
#include <sprawl/import/detail/uri.h>
#include <sprawl/import/detail/warnings.h>

#include <functional>
#include <map>

namespace sprawl::import::gltf {

using ByteSpan = std::span<const std::uint8_t>;

/// All that one file may unpack to: geometry, images and nodes together.
constexpr std::uint64_t kMaxUnpackedBytes = std::uint64_t{4} << 30;

/// A .gltf or .glb file whose version and required extensions are supported. Buffers are read when first used.
class Document {
public:
    /// `folder` is where the file's URIs start from.
    Document(Bytes file, std::filesystem::path folder, Warnings& warnings);

    [[nodiscard]] const Json& root() const { return root_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] Warnings& warnings() const { return warnings_; }

    /// The element of a top-level list, such as "meshes", to which `index` points.
    [[nodiscard]] Json element(std::string_view list, const Json& index) const { return element(root_[list], index); }
    [[nodiscard]] static Json element(const Json& list, const Json& index);

    /// The unpacked bytes of the buffer view to which `index` points. They live as long as the document.
    [[nodiscard]] ByteSpan view(const Json& index);

    /// Call it before allocating for `user`, who is refused if that would pass kMaxUnpackedBytes.
    void reserve(std::uint64_t bytes, const Json& user);
    /// The same for what is freed again at once.
    void expect_room(std::uint64_t bytes, const Json& user) const;

private:
    [[nodiscard]] ByteSpan buffer(const Json& index);
    [[nodiscard]] ByteSpan slice(const Json& view);
    [[nodiscard]] Bytes unpack_meshopt(const Json& packing);

    Bytes file_;
    std::filesystem::path folder_;
    Warnings& warnings_;
    std::shared_ptr<const nlohmann::json> json_;
    Json root_;
    ByteSpan binary_chunk_;
    std::map<std::uint64_t, Bytes> buffers_;
    std::map<std::uint64_t, Bytes> unpacked_views_;
    std::uint64_t reserved_ = 0;
};

/// Opens a file for `read`, and turns whatever that throws into an error that names the file.
[[nodiscard]] Result<> with_document(const std::filesystem::path& path, const std::function<void(Document&)>& read);

}  // namespace sprawl::import::gltf
