#pragma once

#include <sprawl/format/manifest.h>
#include <sprawl/format/roads.h>
#include <sprawl/resource/loader.h>

namespace sprawl::world {

/// An open .world file, with the parts that stay loaded. Threads: any jobs may use it at once.
class World {
public:
    /// Works on jobs until those parts are there: call it from the main thread, at start-up. Its errors name the file.
    [[nodiscard]] static Result<World> open(std::string_view path);

    [[nodiscard]] resource::Loader& loader() const { return *loader_; }
    [[nodiscard]] const format::Manifest& manifest() const { return *manifest_; }
    /// For decoders that need the manifest, since a load may outlast the world.
    [[nodiscard]] const resource::Token<format::Manifest>& manifest_token() const { return manifest_; }
    [[nodiscard]] const format::Roads& roads() const { return *roads_; }

private:
    World() = default;

    Unique<resource::Loader> loader_;
    resource::Token<format::Manifest> manifest_;
    resource::Token<format::Roads> roads_;
};

}  // namespace sprawl::world
