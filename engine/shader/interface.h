#pragma once

// The kinds of things that an entry point takes.

#include <sprawl/math/vector.h>

namespace sprawl {

/// How a constant buffer's members are placed, by Vulkan's rules. Only std140 is portable.
enum class Layout : uint { std140, std430, scalar };

namespace shader {

enum class ResourceKind : uint { constants, buffer, sampler, texture, writable_texture };

/// Of a texture. Layers, slices, faces and samples all count along the third axis.
enum class Shape : uint { flat, array, volume, cube, multisampled };

/// A type that is bound to a descriptor of its own when an entry point takes it as a parameter.
template <class T>
concept Resource = requires { T::kKind; };

}  // namespace shader
}  // namespace sprawl
