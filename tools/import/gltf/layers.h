// What a material's `extras.sprawl` asks for. docs/materials.md lists the keys.
#pragma once

#include <sprawl/format/material.h>
#include <sprawl/import/detail/json.h>

namespace sprawl::import::gltf {

/// Reads all but `maskTexture`, which it only expects where a layer needs it. Returns whether the material now needs
/// texture coordinates for its layers.
bool read_sprawl_extras(const Json& extras, format::Material& material);

}  // namespace sprawl::import::gltf
