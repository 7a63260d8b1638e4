// The resource type that the streamer loads.
#pragma once

#include <sprawl/format/manifest.h>
#include <sprawl/resource/token.h>
#include <sprawl/world/detail/resident_sector.h>

namespace sprawl::world::detail {

/// A sector, a library mesh or a texture, with everything allocated that the frame will need for it.
struct Payload {
    memory::SharedBytes upload;  ///< Meshes or an image, for the scene. Empty for a sector with no meshes of its own.
    TextureList textures{memory::pools::streaming};  ///< That the meshes' materials use.
    Unique<ResidentSector> sector;
};

struct PayloadDecoder {
    Result<Payload> operator()(format::PartName name, memory::SharedBytes raw) const;

    resource::Token<format::Manifest> manifest;
};

/// Roughly the most memory that loading the part takes at one time.
[[nodiscard]] std::size_t loading_bytes(const format::Part& part, const format::Manifest& manifest);

}  // namespace sprawl::world::detail
