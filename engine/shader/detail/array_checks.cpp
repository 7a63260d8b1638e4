// What code compiled with -fsanitize=array-bounds calls, in place of the sanitizer's library. It has a file to itself,
// so that the linker leaves it out of a program that has that library.

#include <sprawl/core/assert.h>
#include <sprawl/shader/detail/group_runner.h>

namespace sprawl::shader::detail {

/// As Clang lays them out.
struct CheckedType {
    std::uint16_t kind;
    std::uint16_t details;  ///< Of an integer: the logarithm of its width, above one bit that says it is signed.
};
struct CheckedIndex {
    const char* file;
    std::uint32_t line;
    std::uint32_t column;
    const CheckedType* array;  ///< Its name follows it.
    const CheckedType* index;
};

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void __ubsan_handle_out_of_bounds(const CheckedIndex* check, std::uint64_t bits) {
    constexpr std::uint16_t kInt = 5 << 1 | 1;
    const std::string_view array = reinterpret_cast<const char*>(check->array + 1);
    const Text<160> reason{"uses element ", check->index->details == kInt ? int64{int(bits)} : int64(bits), " of ",
                           array.substr(0, array.find(" (aka"))};
    if (!GroupRunner::is_running()) panic(Text<480>{check->file, ":", check->line, ": ", reason});
    GroupRunner::current().abandon({check->file, int(check->line)}, reason);
}

}  // namespace sprawl::shader::detail
