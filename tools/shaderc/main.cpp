#include "embedding.h"
#include "front_end.h"
#include "hlsl.h"
#include "spirv.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>
#include <malloc.h>

#include <filesystem>
#include <future>
#include <stdexcept>

namespace sprawl::shaderc {
namespace {

namespace cl = llvm::cl;

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

enum class Output { spirv, glsl, hlsl, cpp, pack, pch };

struct Options {
    cl::OptionCategory category{"Options"};
    cl::opt<std::string> file{cl::Positional, cl::Required, cl::desc("FILE"), cl::cat(category)};
    cl::opt<std::string> output{"o", cl::Required, cl::value_desc("OUT"), cl::desc("The file to write"),
                                cl::cat(category)};
    cl::list<std::string> entry{"entry", cl::value_desc("NAME"), cl::desc("The entry point, if FILE has several"),
                                cl::cat(category)};
    cl::opt<Output> emit{"emit", cl::desc("What to write"), cl::init(Output::spirv), cl::cat(category),
                         cl::values(clEnumValN(Output::spirv, "spirv", "One entry point as SPIR-V (the default)"),
                                    clEnumValN(Output::glsl, "glsl", "One entry point as GLSL"),
                                    clEnumValN(Output::hlsl, "hlsl", "One entry point as HLSL, by way of spirv-cross"),
                                    clEnumValN(Output::cpp, "cpp", "C++ that embeds every entry point's SPIR-V"),
                                    clEnumValN(Output::pack, "pack", "Every entry point, for a running game to reload"),
                                    clEnumValN(Output::pch, "pch", "FILE precompiled, for --pch"))};
    cl::list<std::string> includes{"I", cl::Prefix, cl::value_desc("FOLDER"), cl::desc("Look for headers here"),
                                   cl::cat(category)};
    cl::list<std::string> definitions{"D", cl::Prefix, cl::value_desc("NAME[=VALUE]"), cl::desc("Define a macro"),
                                      cl::cat(category)};
    cl::opt<std::string> pch{"pch", cl::value_desc("FILE"), cl::desc("Start from this precompiled header"),
                             cl::cat(category)};
    cl::opt<std::string> depfile{"depfile", cl::value_desc("FILE"), cl::desc("Write a Make rule for OUT"),
                                 cl::cat(category)};
    cl::opt<std::string> list_name{"list-name", cl::value_desc("NAME"), cl::init("programs"), cl::cat(category),
                                   cl::desc("With --emit cpp: the function that lists the programs")};
};

std::vector<std::string> compiler_arguments(const Options& options) {
    std::vector<std::string> arguments;
    for (const std::string& folder : options.includes) arguments.push_back("-I" + folder);
    // The language's headers lie beside the program: once installed in one folder, and before that in two.
    const std::filesystem::path program = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
    for (const char* folder : {"include", "include/math", "include/shader"})
        arguments.push_back("-I" + (program.parent_path().parent_path() / folder).string());
    for (const std::string& definition : options.definitions) arguments.push_back("-D" + definition);
    if (!options.pch.empty()) arguments.insert(arguments.end(), {"-include-pch", options.pch});
    if (!options.depfile.empty())
        arguments.insert(arguments.end(), {"-MD", "-MF", options.depfile, "-MQ", options.output});
    return arguments;
}

Entry& only_entry(std::vector<Entry>& entries, const Options& options) {
    if (entries.size() == 1) return entries.front();
    std::string names;
    for (const Entry& entry : entries) names += " " + entry.qualified_name;
    throw std::runtime_error{options.file + ": choose an entry point with --entry:" + names};
}

void write_whole(const std::string& path, llvm::StringRef bytes) {
    llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream& stream) {
        (stream << bytes).flush();
        return llvm::Error::success();
    });
    if (!error && llvm::outs().has_error()) {
        error = llvm::createFileError("standard output", llvm::outs().error());
        llvm::outs().clear_error();
    }
    if (error) throw std::runtime_error{"cannot write " + llvm::toString(std::move(error))};
}

/// Of the input. It is relative, so that a build gives the same source wherever it lies.
std::string path_from_output(const Options& options) {
    const std::filesystem::path input = std::filesystem::absolute(options.file.getValue());
    if (options.output == "-") return input;
    return std::filesystem::relative(input, std::filesystem::absolute(options.output.getValue()).parent_path());
}

void compile_all(std::vector<Entry>& entries) {
    std::vector<std::future<void>> compilations;
    for (Entry& entry : entries)
        compilations.push_back(std::async(std::launch::async, compile_to_spirv, std::ref(entry)));
    for (std::future<void>& compilation : compilations) compilation.get();
}

bool run(const Options& options) {
    if (options.emit == Output::pch) return precompile(options.file, options.output, compiler_arguments(options));

    // glslang builds its tables on another thread while Clang reads the file.
    [[maybe_unused]] const std::future<void> warm_up =
        std::async(options.emit == Output::glsl ? std::launch::deferred : std::launch::async, warm_up_glslang);
    std::optional<std::vector<Entry>> entries =
        translate_file(options.file, {options.entry.begin(), options.entry.end()}, compiler_arguments(options));
    if (!entries) return false;
    if (entries->empty()) {
        throw std::runtime_error{options.file + ": no entry point" +
                                 (options.entry.empty() ? "" : " is named " + llvm::join(options.entry, " or "))};
    }

    if (options.emit == Output::cpp || options.emit == Output::pack) {
        compile_all(*entries);
        write_whole(options.output, options.emit == Output::cpp
                                        ? embed(path_from_output(options), *entries, options.list_name)
                                        : pack(*entries));
    } else if (Entry& entry = only_entry(*entries, options); options.emit == Output::glsl) {
        write_whole(options.output, entry.glsl);
    } else {
        compile_to_spirv(entry);
        write_whole(options.output, options.emit == Output::hlsl ? to_hlsl(entry) : std::string{entry.spirv_bytes()});
    }
    return true;
}

}  // namespace
}  // namespace sprawl::shaderc

int main(int argc, char** argv) {
    using namespace sprawl::shaderc;
    Options options;
    cl::HideUnrelatedOptions(options.category);
    if (!cl::ParseCommandLineOptions(argc, argv, "Translates shaders from C++ to SPIR-V.\n", &llvm::errs()))
        return kExitUsage;
    // Otherwise glslang's thread grows its heap a page at a time, by thousands of system calls.
    mallopt(M_TOP_PAD, 32 << 20);
    try {
        const bool has_succeeded = run(options);
        // glslang would take a tenth of the run to free its tables.
        std::_Exit(has_succeeded ? 0 : kExitFailure);
    } catch (const std::runtime_error& error) {
        llvm::errs() << "sprawl-shaderc: " << error.what() << "\n";
        return kExitFailure;
    }
}
