#pragma once

#include <sprawl/render/detail/common/daylight_data.h>

namespace sprawl::render {

/// An atmosphere with only its `glow` set, which is the same at every hour. The first call works it out.
[[nodiscard]] const Atmosphere& glowing_atmosphere();

}  // namespace sprawl::render
