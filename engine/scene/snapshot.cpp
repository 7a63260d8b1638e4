#include <sprawl/scene/skin.h>
#include <sprawl/scene/snapshot.h>

namespace sprawl::scene {

Changes::Changes() {
    constexpr std::size_t kProxiesInAFrame = 32768;
    constexpr std::size_t kUploadsInAFrame = 1024;
    added_geometry.reserve(kUploadsInAFrame + kPosesInAFrame);
    removed_geometry.reserve(kUploadsInAFrame + kPosesInAFrame);
    textures.reserve(kUploadsInAFrame);
    poses.reserve(kPosesInAFrame);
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
