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

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    fuzz::read_world({bytes, size});
    SPRAWL_CHECK(!testing::Test::HasFailure(), "a decoder broke a promise");
    return 0;
}
