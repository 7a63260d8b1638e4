#pragma once

#include <sprawl/import/gltf/document.h>
#include <sprawl/prefab/world_source.h>

namespace sprawl::import::gltf {

struct Person {
    prefab::Rig rig;
    prefab::Body body;
};

/// The default scene as one skin. A mesh that has no skin follows its node. The rig's first joint is not the file's: it
/// stands the model on the ground, at a person's size. Materials and images are added to `library`.
[[nodiscard]] Person read_person(Document& document, prefab::Library& library);

}  // namespace sprawl::import::gltf
