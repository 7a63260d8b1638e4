#pragma once

#include "translate/refusal.h"
#include "translate/value.h"

#include <algorithm>

namespace sprawl::shaderc {

/// The variables that a function's expressions use and change, in the order of translation. It finds operands whose
/// order matters, since C++ compilers and GLSL each choose their own.
class AccessLog {
public:
    void use(const Value& value) {
        if (value.is_variable()) accesses_.push_back({value, false});
    }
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

    /// Whether a buffer or shared memory has been changed.
    [[nodiscard]] bool changes_memory() const {
        return std::ranges::any_of(accesses_, [](const Access& access) {
            return access.is_change && access.object.storage != Storage::local;
        });
    }

    /// Refuses if the operands logged from `first` to `second`, and from `second` on, depend on their order.
    void require_independent(std::size_t first, std::size_t second, clang::SourceLocation place) const {
        for (std::size_t a = first; a < second; ++a) {
            for (std::size_t b = second; b < end(); ++b) {
                if (!(accesses_[a].is_change || accesses_[b].is_change) ||
                    !accesses_[a].object.may_overlap(accesses_[b].object))
                    continue;
                refuse(place,
                       "one operand changes a variable that another uses, in an order that C++ leaves open; give each "
                       "its own statement");
            }
        }
    }

private:
    struct Access {
        Value object;
        bool is_change;
    };

    std::vector<Access> accesses_;
};

}  // namespace sprawl::shaderc
