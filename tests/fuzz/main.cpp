#include "support/temporary_folder.h"
#include "unpacked_world.h"

#include <sprawl/core/assert.h>

#include <gtest/gtest.h>

using namespace sprawl;

/// Adds a folder of seeds to libFuzzer's arguments, unless they name a file to run.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    static std::vector<char*> extended{*arguments, *arguments + *count};
    const auto is_file = [](const char* path) { return std::filesystem::is_regular_file(path); };
    if (std::ranges::any_of(extended | std::views::drop(1), is_file)) return 0;

    static const test::TemporaryFolder folder;
    static std::string path = folder.path();
    for (int number = 0; const std::string& seed : fuzz::make_seeds()) {
        SPRAWL_CHECK(fuzz::read_world(seed), "a seed does not decode");
        folder.write(std::to_string(number++), seed);
    }
    extended.insert(extended.end(), {path.data(), nullptr});
    ++*count;
    *arguments = extended.data();
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t capacity);

/// Most of the time it changes a few bytes where they stand, since nearly every decoder refuses a new length at once.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t capacity, unsigned seed) {
    std::minstd_rand random{seed};
    if (size == 0 || random() % 4 == 0) return LLVMFuzzerMutate(bytes, size, capacity);
    const std::size_t start = random() % size, length = std::min(size - start, 1uz << random() % 4);
    LLVMFuzzerMutate(bytes + start, length, length);
    return size;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    const bool is_whole = fuzz::read_world({bytes, size});
    SPRAWL_CHECK(!testing::Test::HasFailure(), "a decoder broke a promise");
    // Refused worlds stay out of the corpus. They would crowd it, and hide every change behind their first fault.
    return is_whole ? 0 : -1;
}
