#include "translate/value.h"

#include <algorithm>

namespace sprawl::shaderc {

std::string Value::text() const {
    std::string text = steps.empty() && !whole.empty() ? whole : base;
    for (const Step& step : steps) text += step.member.empty() ? "[" + step.index + "]" : "." + step.member;
    return text;
}

std::string Value::operand() const { return needs_parentheses ? "(" + text() + ")" : text(); }

Value Value::loaded() const { return {.base = text(), .needs_parentheses = needs_parentheses}; }

Value Value::select(Step step) const {
    Value part = *this;
    if (needs_parentheses) part.base = operand();
    part.needs_parentheses = false;
    part.steps.push_back(std::move(step));
    return part;
}

std::optional<std::string> Value::part_address() const {
    if (storage != Storage::buffer) return std::nullopt;
    std::string sum = address;
    for (const Step& step : steps) {
        if (!step.bytes) return std::nullopt;
        if (!step.member.empty() && *step.bytes == 0) continue;
        sum +=
            " + " + (step.member.empty() ? "uint64_t(" + step.index + ") * " : "") + std::to_string(*step.bytes) + "ul";
    }
    return sum;
}

bool Value::has_run_time_index() const { return std::ranges::any_of(steps, &Step::is_run_time_index); }

bool Value::may_overlap(const Value& other) const {
    if (!is_variable() || !other.is_variable() || base != other.base) return false;
    for (std::size_t depth = 0; depth < std::min(steps.size(), other.steps.size()); ++depth) {
        const auto mine = steps[depth].ordinal;
        const auto theirs = other.steps[depth].ordinal;
        if (mine && theirs && *mine != *theirs) return false;
    }
    return true;
}

}  // namespace sprawl::shaderc
