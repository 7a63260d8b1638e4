#pragma once

#include <clang/Basic/SourceLocation.h>

#include <string>
#include <vector>

namespace sprawl::shaderc {

/// Thrown at source that is outside the subset, or that would behave differently on the GPU.
struct Refusal {
    clang::SourceLocation place;
    std::string message;                       ///< Says what to write instead.
    std::vector<clang::SourceLocation> calls;  ///< That led there, innermost first.
};

[[noreturn]] inline void refuse(clang::SourceLocation place, std::string message) {
    throw Refusal{place, std::move(message), {}};
}

}  // namespace sprawl::shaderc
