#pragma once

// The marks that the SL_ macros leave on declarations.

#include <clang/AST/Attr.h>

#include <optional>

namespace sprawl::shaderc {

inline constexpr llvm::StringLiteral kComputeMark = "sl.compute";
inline constexpr llvm::StringLiteral kRaysMark = "sl.rays";
inline constexpr llvm::StringLiteral kVertexMark = "sl.vertex";
inline constexpr llvm::StringLiteral kFragmentMark = "sl.fragment";
inline constexpr llvm::StringLiteral kReplacesMark = "sl.replaces";
inline constexpr llvm::StringLiteral kStreamMark = "sl.stream:";
inline constexpr llvm::StringLiteral kPositionMark = "sl.position";
inline constexpr llvm::StringLiteral kDepthMark = "sl.depth";
inline constexpr llvm::StringLiteral kFlatMark = "sl.flat";
inline constexpr llvm::StringLiteral kSharedMark = "sl.shared";
inline constexpr llvm::StringLiteral kPreciseMark = "sl.precise";
inline constexpr llvm::StringLiteral kIntrinsicMark = "sl.intrinsic:";

inline const clang::AnnotateAttr* find_annotation(const clang::Decl& declaration, llvm::StringRef mark) {
    for (const auto* annotation : declaration.specific_attrs<clang::AnnotateAttr>()) {
        if (annotation->getAnnotation().starts_with(mark)) return annotation;
    }
    return nullptr;
}

inline std::optional<llvm::StringRef> intrinsic_pattern(const clang::Decl& function) {
    const clang::AnnotateAttr* annotation = find_annotation(function, kIntrinsicMark);
    if (annotation == nullptr) return std::nullopt;
    return annotation->getAnnotation().drop_front(kIntrinsicMark.size());
}

}  // namespace sprawl::shaderc
