#include "hlsl.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

#include <stdexcept>

namespace sprawl::shaderc {
namespace {

class TemporaryFile {
public:
    explicit TemporaryFile(llvm::StringRef contents = "") {
        int descriptor = 0;
        if (const std::error_code error = llvm::sys::fs::createTemporaryFile("sprawl-shaderc", "", descriptor, path_))
            throw std::runtime_error{"cannot make a temporary file: " + error.message()};
        remover_.setFile(path_);
        llvm::raw_fd_ostream{descriptor, true} << contents;
    }

    [[nodiscard]] llvm::StringRef path() const { return path_; }
    [[nodiscard]] std::string read() const {
        const auto contents = llvm::MemoryBuffer::getFile(path_);
        if (!contents) throw std::runtime_error{"cannot read " + path().str() + ": " + contents.getError().message()};
        return (*contents)->getBuffer().str();
    }

private:
    llvm::SmallString<128> path_;
    llvm::FileRemover remover_;
};

}  // namespace

std::string to_hlsl(const Entry& entry) {
    if (entry.stage == Stage::ray_generation || entry.glsl.contains("layout(buffer_reference"))
        throw std::runtime_error{entry.name + " uses a Ptr or rays, which HLSL cannot; take a Buffer or an RWBuffer"};
    const auto program = llvm::sys::findProgramByName("spirv-cross");
    if (!program) throw std::runtime_error{"--emit hlsl needs spirv-cross on PATH; Debian's package has that name"};

    const TemporaryFile input{entry.spirv_bytes()}, output, errors;
    std::vector<llvm::StringRef> arguments{*program, input.path(), "--hlsl", "--shader-model", "62"};
    if (entry.glsl.contains("float16_t") || entry.glsl.contains("f16vec"))
        arguments.emplace_back("--hlsl-enable-16bit-types");
    if (llvm::sys::ExecuteAndWait(*program, arguments, std::nullopt, {std::nullopt, output.path(), errors.path()}) != 0)
        throw std::runtime_error{"spirv-cross cannot turn " + entry.name + " into HLSL: " + errors.read()};
    return output.read();
}

}  // namespace sprawl::shaderc
