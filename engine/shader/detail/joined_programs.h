#pragma once

// For the source that sprawl_add_shaders() writes.

#include <sprawl/core/assert.h>
#include <sprawl/shader/program.h>

#include <initializer_list>

namespace sprawl::shader::detail {

/// The programs of a target's headers as one list. It allocates nothing, so it can be a static.
class JoinedPrograms {
public:
    JoinedPrograms(std::initializer_list<ProgramList> headers) {
        for (const ProgramList header : headers) {
            SPRAWL_CHECK(count_ + header.size() <= kCapacity, "one target has more than 1,024 shader entry points");
            for (const Program* program : header) programs_[count_++] = program;
        }
    }

    [[nodiscard]] ProgramList list() const { return {programs_, count_}; }

private:
    static constexpr std::size_t kCapacity = 1024;
    const Program* programs_[kCapacity] = {};
    std::size_t count_ = 0;
};

}  // namespace sprawl::shader::detail
