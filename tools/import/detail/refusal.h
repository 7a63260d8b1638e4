#pragma once

#include <sprawl/core/result.h>

namespace sprawl::import {

/// Thrown while a file is read, and turned into a result before it leaves this library.
struct Refusal {
    Error error;
};

}  // namespace sprawl::import
