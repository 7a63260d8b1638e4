#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sprawl::shaderc {

enum class Storage {
    temporary,  ///< A result that nothing else refers to.
    copy,       ///< An lvalue in C++ but only its value in GLSL, so it cannot be written.
    local,
    constant,  ///< A global constant or the entry's arguments.
    shared,    ///< A global that other invocations write too: group memory, or an RWBuffer.
    buffer,    ///< Behind a Ptr.
    resource,  ///< Bound to a descriptor. It is no value in GLSL, so it can only be named.
};

/// One selection from an object: a member, an element or some lanes.
struct Step {
    std::string member;                    ///< Empty for an element.
    std::string index;                     ///< Empty for a member.
    std::optional<std::uint64_t> ordinal;  ///< Which member or element, if it is one and is known now.
    std::optional<std::uint64_t> bytes;    ///< A member's offset or an element's stride. A swizzle has neither.

    [[nodiscard]] bool is_run_time_index() const { return member.empty() && !ordinal; }
};

/// A translated expression and, if it names an object, which one.
struct Value {
    std::string base;
    Storage storage = Storage::temporary;
    bool needs_parentheses = false;
    std::vector<Step> steps{};
    std::string address{};      ///< Of `base`, if that is in a buffer.
    bool is_read_only = false;  ///< Likewise.
    std::string whole{};        ///< Stands for `base` alone, if that is a block, which GLSL cannot copy.

    /// `a + b` and the like.
    static Value operation(std::string text) { return {.base = std::move(text), .needs_parentheses = true}; }

    /// For where a whole expression may stand.
    [[nodiscard]] std::string text() const;
    /// For beside an operator.
    [[nodiscard]] std::string operand() const;
    [[nodiscard]] Value loaded() const;
    [[nodiscard]] Value select(Step step) const;

    /// The address of the selected part, if it has one.
    [[nodiscard]] std::optional<std::string> part_address() const;
    [[nodiscard]] bool has_run_time_index() const;
    /// Whether this is a variable, or part of one, whose name is `base`.
    [[nodiscard]] bool is_variable() const { return storage == Storage::local || storage == Storage::shared; }
    [[nodiscard]] bool may_overlap(const Value& other) const;
};

}  // namespace sprawl::shaderc
