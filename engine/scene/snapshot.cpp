#include <sprawl/scene/snapshot.h>

namespace sprawl::scene {

Changes::Changes() {
    constexpr std::size_t kProxiesInAFrame = 32768;
    constexpr std::size_t kUploadsInAFrame = 1024;
    constexpr std::size_t kJointsInAFrame = 8192;
    added_geometry.reserve(kUploadsInAFrame);
    removed_geometry.reserve(kUploadsInAFrame);
    textures.reserve(kUploadsInAFrame);
    poses.reserve(kUploadsInAFrame);
    joints.reserve(kJointsInAFrame);
    instances.reserve(kProxiesInAFrame);
    lights.reserve(kProxiesInAFrame);
}

bool Changes::is_empty() const {
    return added_geometry.empty() && removed_geometry.empty() && instances.empty() && lights.empty() && poses.empty() &&
           textures.empty() && materials.empty();
}

void Changes::clear() {
    added_geometry.clear();
    removed_geometry.clear();
    instances.clear();
    lights.clear();
    poses.clear();
    joints.clear();
    textures.clear();
    materials = {};
}

}  // namespace sprawl::scene
