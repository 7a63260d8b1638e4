#include "embedding.h"

#include <llvm/Support/raw_ostream.h>

#include <filesystem>

namespace sprawl::shaderc {

namespace {

/// Gives the array's name.
std::string write_words(llvm::raw_ostream& out, const Entry& entry, std::size_t index) {
    constexpr std::size_t kWordsPerLine = 16;
    std::string name = "kWords" + std::to_string(index) + "_" + std::to_string(std::to_underlying(entry.stage));
    out << "static constexpr std::uint32_t " << name << "[] = {";
    for (std::size_t word = 0; word < entry.spirv.size(); ++word) {
        out << (word % kWordsPerLine == 0 ? "\n" : "") << entry.spirv[word] << ",";
    }
    out << "};\n";
    return name;
}

}  // namespace

std::string embed(const std::string& header, const std::vector<Entry>& entries, const std::string& list_name) {
    std::string source;
    llvm::raw_string_ostream out{source};
    out << "// Written by sprawl-shaderc.\n"
        << "#include \"" << std::filesystem::absolute(header).string() << "\"\n"
        << "#include <sprawl/shader/program.h>\n\n"
        << "namespace sprawl::shader {\n\n";

    std::string list;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Entry& entry = entries[index];
        const std::string words = write_words(out, entry, index);
        std::string ray_words;
        for (const Entry& stage : entry.ray_stages) ray_words += ", " + write_words(out, stage, index);
        const auto [x, y, z] = entry.group_size;
        out << "static constexpr Program kProgram" << index << "{\"" << entry.name << "\", " << words << ", {" << x
            << ", " << y << ", " << z << "}, " << entry.args_bytes << ray_words << "};\n"
            << "static_assert(sizeof(ArgsOf<&::" << entry.qualified_name << ">) == " << entry.args_bytes << ");\n"
            << "template <> const Program& program_of<&::" << entry.qualified_name << ">() { return kProgram" << index
            << "; }\n\n";
        list += "&kProgram" + std::to_string(index) + ", ";
    }

    out << "std::span<const Program* const> " << list_name << "() {\n"
        << "    static constexpr const Program* kPrograms[] = {" << list << "};\n"
        << "    return kPrograms;\n}\n\n}\n";
    return source;
}

}  // namespace sprawl::shaderc
