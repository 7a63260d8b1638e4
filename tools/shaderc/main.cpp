#include "embedding.h"
#include "front_end.h"
#include "spirv.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/raw_ostream.h>

#include <stdexcept>

namespace sprawl::shaderc {
namespace {

namespace cl = llvm::cl;

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

enum class Output { spirv, glsl, cpp, pch };

struct Options {
    cl::OptionCategory category{"Options"};
    cl::opt<std::string> file{cl::Positional, cl::Required, cl::desc("FILE"), cl::cat(category)};
    cl::opt<std::string> output{"o", cl::Required, cl::value_desc("OUT"), cl::desc("The file to write"),
                                cl::cat(category)};
    cl::opt<std::string> entry{"entry", cl::value_desc("NAME"), cl::desc("The entry point, if FILE has several"),
                               cl::cat(category)};
    cl::opt<Output> emit{"emit", cl::desc("What to write"), cl::init(Output::spirv), cl::cat(category),
                         cl::values(clEnumValN(Output::spirv, "spirv", "One entry point as SPIR-V (the default)"),
                                    clEnumValN(Output::glsl, "glsl", "One entry point as GLSL"),
                                    clEnumValN(Output::cpp, "cpp", "C++ that embeds every entry point's SPIR-V"),
                                    clEnumValN(Output::pch, "pch", "FILE precompiled, for --pch"))};
    cl::list<std::string> includes{"I", cl::Prefix, cl::value_desc("FOLDER"), cl::desc("Look for headers here"),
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
        stream << bytes;
        return llvm::Error::success();
    });
    if (error) throw std::runtime_error{"cannot write " + llvm::toString(std::move(error))};
}

bool run(const Options& options) {
    if (options.emit == Output::pch) return precompile(options.file, options.output, compiler_arguments(options));

    std::optional<std::vector<Entry>> entries =
        translate_file(options.file, options.entry, compiler_arguments(options));
    if (!entries) return false;
    if (entries->empty()) {
        throw std::runtime_error{options.file + ": no entry point" +
                                 (options.entry.empty() ? "" : " is named " + options.entry)};
    }

    if (options.emit == Output::cpp) {
        for (Entry& entry : *entries) compile_to_spirv(entry);
        write_whole(options.output, embed(options.file, *entries, options.list_name));
    } else if (Entry& entry = only_entry(*entries, options); options.emit == Output::glsl) {
        write_whole(options.output, entry.glsl);
    } else {
        compile_to_spirv(entry);
        write_whole(options.output,
                    {reinterpret_cast<const char*>(entry.spirv.data()), entry.spirv.size() * sizeof(std::uint32_t)});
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
    try {
        return run(options) ? 0 : kExitFailure;
    } catch (const std::runtime_error& error) {
        llvm::errs() << "sprawl-shaderc: " << error.what() << "\n";
        return kExitFailure;
    }
}
