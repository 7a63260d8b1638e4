#pragma once

#include <sprawl/scene/camera.h>

#include <nlohmann/json.hpp>

namespace sprawl::picture {

/// Sets `eye`, and `view` and `projection` as lists of rows.
void add_matrices(nlohmann::ordered_json& json, const scene::Camera& camera, uint2 size);

}  // namespace sprawl::picture
