#include "embedding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

namespace sprawl::shaderc {

namespace {

/// Gives the array's name.
std::string write_words(llvm::raw_ostream& out, const Entry& entry, const std::string& suffix) {
    constexpr std::size_t kWordsPerLine = 16;
    std::string name = "kWords" + suffix + "_" + std::to_string(std::to_underlying(entry.stage));
    out << "static constexpr std::uint32_t " << name << "[] = {";
    for (std::size_t word = 0; word < entry.spirv.size(); ++word) {
        out << (word % kWordsPerLine == 0 ? "\n" : "") << entry.spirv[word] << ",";
    }
    out << "};\n";
    return name;
}

/// Gives the array's name, or an empty span.
std::string write_array(llvm::raw_ostream& out, const std::string& type, const std::string& name,
                        const std::vector<std::string>& elements) {
    if (elements.empty()) return "{}";
    out << "static constexpr " << type << " " << name << "[] = {" << llvm::join(elements, ", ") << "};\n";
    return name;
}

std::string write_fields(llvm::raw_ostream& out, const std::string& name, const std::vector<Field>& fields) {
    std::vector<std::string> elements;
    for (const Field& field : fields) {
        elements.push_back(llvm::formatv(R"({{"{0}", Field::Role::{1}, Field::Lane::{2}, {3}, {4}, {5}})", field.name,
                                         field.role, field.lane, field.lane_count, field.offset, field.location));
    }
    return write_array(out, "Field", name, elements);
}

/// The host's compiler has its own idea of each layout, and must agree with the SPIR-V.
void write_checks(llvm::raw_ostream& out, const Entry& entry) {
    const auto parameter = [&](std::size_t index) {
        return "std::tuple_element_t<" + std::to_string(index) + ", ParametersOf<&::" + entry.qualified_name + ">>";
    };
    if (entry.args_bytes > 0)
        out << "static_assert(sizeof(" << parameter(entry.args_parameter) << ") == " << entry.args_bytes << ");\n";
    for (const ConstantBlock& block : entry.constant_blocks) {
        out << "static_assert(detail::is_placed_at(std::type_identity<" << parameter(block.parameter) << ">{}, {";
        llvm::interleaveComma(block.places, out);
        out << "}), \"the host and the SPIR-V lay out constants of " << entry.name << " differently\");\n";
    }
}

void write_program(llvm::raw_ostream& out, const Entry& entry, const std::string& suffix, const std::string& source) {
    constexpr std::array kStageNames{"compute", "rays", "", "", "", "vertex", "fragment"};
    const std::string words = write_words(out, entry, suffix);
    std::string ray_words = entry.ray_stages.empty() ? ", {}, {}, {}" : "";
    for (const Entry& stage : entry.ray_stages) ray_words += ", " + write_words(out, stage, suffix);
    std::vector<std::string> kinds;
    for (const std::string& kind : entry.resources) kinds.push_back("ResourceKind::" + kind);
    const std::string resources = write_array(out, "ResourceKind", "kResources" + suffix, kinds);
    const std::string inputs = write_fields(out, "kInputs" + suffix, entry.inputs);
    const std::string outputs = write_fields(out, "kOutputs" + suffix, entry.outputs);
    const auto [x, y, z] = entry.group_size;
    out << "static constexpr Program kProgram" << suffix << "{\"" << entry.name << "\", " << words << ", {" << x << ", "
        << y << ", " << z << "}, " << entry.args_bytes << ray_words
        << ", Stage::" << kStageNames[std::to_underlying(entry.stage)] << ", " << resources << ", " << inputs << ", "
        << outputs << ", \"" << entry.qualified_name << "\", " << entry.interface << "u, "
        << (entry.replaced.empty() ? "nullptr" : "program_of<&::" + entry.replaced + ">") << ", \"" << source
        << "\"};\n"
        << "template <> const Program& program_of<&::" << entry.qualified_name << ">() { return kProgram" << suffix
        << "; }\n";
}

}  // namespace

std::string embed(const std::string& header, const std::vector<Entry>& entries, const std::string& list_name) {
    std::string source;
    llvm::raw_string_ostream out{source};
    out << "// Written by sprawl-shaderc.\n"
        << "#include \"" << header << "\"\n"
        << "#include <sprawl/shader/program.h>\n";
    if (std::ranges::any_of(entries, [](const Entry& entry) { return !entry.constant_blocks.empty(); }))
        out << "#include <sprawl/shader/detail/constant_layout.h>\n";
    out << "\nnamespace sprawl::shader {\n\n";

    std::string list;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        // Unique among files too, since several may be compiled as one unit.
        const std::string suffix = std::to_string(index) + "_" + list_name;
        write_program(out, entries[index], suffix, list_name);
        write_checks(out, entries[index]);
        list += "&kProgram" + suffix + ", ";
    }

    out << "\nstd::span<const Program* const> " << list_name << "() {\n"
        << "    static constexpr const Program* kPrograms[] = {" << list << "};\n"
        << "    return kPrograms;\n}\n\n}\n";
    return source;
}

std::string pack(const std::vector<Entry>& entries) {
    std::string bytes = "sprawl-shaders 1\n";
    for (const Entry& entry : entries) {
        std::array<std::string_view, 4> modules{entry.spirv_bytes()};
        std::ranges::transform(entry.ray_stages, modules.begin() + 1, &Entry::spirv_bytes);
        bytes += entry.qualified_name + " " + std::to_string(entry.interface);
        for (const std::string_view words : modules) bytes += " " + std::to_string(words.size());
        bytes += "\n";
        for (const std::string_view words : modules) bytes += words;
    }
    return bytes;
}

}  // namespace sprawl::shaderc
