#pragma once

// The text round a module's definitions.

#include "entry.h"

namespace sprawl::shaderc {

/// What a ray carries back, as an expression in a hit shader.
inline constexpr const char* kThisHit =
    "SlHit(vec3(gl_HitTEXT, sl_weights), uvec3(gl_InstanceCustomIndexEXT, gl_GeometryIndexEXT, gl_PrimitiveID))";

/// A whole shader: the version, the extensions that `body` uses, the stage's own declarations, and `body` with only
/// those #line directives that change something.
std::string finish_glsl(const Entry& entry, const std::string& body);

}  // namespace sprawl::shaderc
