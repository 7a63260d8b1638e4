#pragma once

#include "translate/refusal.h"
#include "translate/value.h"

#include <algorithm>

namespace sprawl::shaderc {

/// The variables that a function's expressions use and change, in the order of translation. It finds operands whose
/// order matters, since C++ compilers and GLSL each choose their own.
class AccessLog {
public:
    struct Access {
        Value object;
        bool is_change;
    };

    void use(const Value& value) {
        if (value.is_variable()) accesses_.push_back({value, false});
    }
    /// What a Ptr leads to is used only when it is loaded, not when it is named.
    void load(const Value& value) {
        if (value.storage == Storage::buffer && !value.is_read_only) accesses_.push_back({value, false});
    }
    void add(const std::vector<Access>& accesses) { accesses_.append_range(accesses); }
    void change(const Value& value) { accesses_.push_back({value, true}); }
    /// The use at `position` turns out to be of only `part` of its variable.
    void narrow(std::size_t position, const Value& part) {
        if (part.is_variable()) accesses_[position].object = part;
    }
    [[nodiscard]] std::size_t end() const { return accesses_.size(); }

    [[nodiscard]] bool has_change(std::size_t first, std::size_t last) const {
        return std::any_of(accesses_.data() + first, accesses_.data() + last,
                           [](const Access& access) { return access.is_change; });
    }

    /// What a caller can notice: the uses and changes of buffers and of each shared variable, once each.
    [[nodiscard]] std::vector<Access> beyond_locals() const {
        std::vector<Access> summary;
        for (const auto& [object, is_change] : accesses_) {
            const Access whole{{object.storage == Storage::shared ? object.base : "", object.storage}, is_change};
            const auto is_same = [&](const Access& other) {
                return other.object.base == whole.object.base && other.is_change == whole.is_change;
            };
            if (object.storage != Storage::local && std::ranges::none_of(summary, is_same)) summary.push_back(whole);
        }
        return summary;
    }

    /// Refuses if the operands logged from `first` to `second`, and from `second` on, depend on their order.
    void require_independent(std::size_t first, std::size_t second, clang::SourceLocation place) const {
        for (std::size_t a = first; a < second; ++a) {
            for (std::size_t b = second; b < end(); ++b) {
                const Access &one = accesses_[a], &other = accesses_[b];
                if (!one.is_change && !other.is_change) continue;
                if (one.object.storage == Storage::buffer && other.object.storage == Storage::buffer) {
                    refuse(place,
                           "one operand writes to a buffer or texture that another may use, in an order that C++ "
                           "leaves open; give each its own statement");
                }
                if (one.object.may_overlap(other.object)) {
                    refuse(place,
                           "one operand changes a variable that another uses, in an order that C++ leaves open; give "
                           "each its own statement");
                }
            }
        }
    }

private:
    std::vector<Access> accesses_;
};

}  // namespace sprawl::shaderc
