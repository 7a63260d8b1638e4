#pragma once

// The whole shader language. language.h is the part that the renderer's own shaders need, and is quicker to compile.

#include <sprawl/math/intrinsics.h>
#include <sprawl/math/matrix_algebra.h>
#include <sprawl/shader/buffers.h>
#include <sprawl/shader/drawing.h>
#include <sprawl/shader/language.h>
#include <sprawl/shader/texture_shapes.h>
