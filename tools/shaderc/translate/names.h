#pragma once

#include <llvm/ADT/StringExtras.h>

#include <map>
#include <string>

namespace sprawl::shaderc {

/// Makes GLSL identifiers that keep the user's names, but meet neither a keyword nor each other.
class Names {
public:
    /// `tag` ends every name, and keeps apart the names of different `Names`.
    explicit Names(std::string tag) : tag_{std::move(tag)} {}

    std::string make(llvm::StringRef wanted) {
        std::string stem;
        for (const char letter : wanted) {
            if (llvm::isAlnum(letter)) {
                stem += letter;
            } else if (!stem.empty() && stem.back() != '_') {
                stem += '_';
            }
        }
        if (stem.empty() || stem.back() != '_') stem += '_';
        const llvm::StringRef start{stem};
        if (!llvm::isAlpha(stem.front()) || start.starts_with_insensitive("gl_")) stem.insert(0, "v");
        const int use = ++uses_[stem];
        return stem + tag_ + (use > 1 ? std::to_string(use) : "");
    }

private:
    std::string tag_;
    std::map<std::string, int> uses_;
};

}  // namespace sprawl::shaderc
