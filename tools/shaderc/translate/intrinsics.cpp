// Calls of functions that are marked with their GLSL. <sprawl/math/detail/traits.h> describes the patterns.

#include "translate/function_writer.h"
#include "translate/resources.h"

namespace sprawl::shaderc {

Value FunctionWriter::intrinsic(const Call& call, llvm::StringRef pattern) {
    module_.require_stage_for(pattern, call.place);
    const std::vector<Value> values = arguments(call);
    types_.name(call.result, call.place);

    const std::vector<clang::QualType> parameters = parameter_types(call.callee);
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!is_writable_reference(parameters[index])) continue;
        if (values[index].storage != Storage::buffer && values[index].storage != Storage::shared) {
            refuse(call.arguments[index]->getExprLoc(),
                   "an atomic's target must be in a buffer or in SL_SHARED memory; for a local, use plain arithmetic");
        }
        accesses_.change(values[index]);
    }
    if (pattern.starts_with("imageStore")) accesses_.change({.storage = Storage::buffer});
    if (pattern.contains("imageLoad")) accesses_.load({.storage = Storage::buffer});
    if (pattern == "$0") return values[0].loaded();

    std::string text;
    while (!pattern.empty()) {
        const std::size_t plain = std::min(pattern.find('$'), pattern.size());
        text += pattern.take_front(plain);
        pattern = pattern.drop_front(plain);
        if (pattern.consume_front("$")) text += substitute(call, values, pattern);
    }
    return {text};
}

// Consumes what follows a `$`.
std::string FunctionWriter::substitute(const Call& call, const std::vector<Value>& values, llvm::StringRef& pattern) {
    const auto take_index = [&] { return std::size_t(std::exchange(pattern, pattern.drop_front()).front() - '0'); };
    const std::vector<clang::QualType> parameters = parameter_types(call.callee);
    const auto descriptor = [&](std::size_t index) {
        return descriptor_of(module_, values[index], parameters[index].getNonReferenceType(), call.place);
    };
    if (pattern.consume_front("T")) return types_.name(call.result, call.place);
    if (pattern.consume_front("H")) return descriptor(take_index());
    if (pattern.consume_front("R($")) {
        const std::size_t index = take_index();
        pattern.consume_front(")");
        return convert(values[index], call.arguments[index]->getType(), call.result, call.place).text();
    }
    if (pattern.consume_front("S")) {
        const std::string shape = llvm::StringRef{resource_type(parameters[0])->glsl}.split("texture").second.str();
        const std::string joined = call_text("sampler" + shape, {descriptor(0), descriptor(1)});
        return joined.contains("nonuniformEXT") ? call_text("nonuniformEXT", {joined}) : joined;
    }
    if (pattern.consume_front("W")) {
        const std::size_t index = take_index();
        const auto shape = vector_shape(parameters[index]);
        std::vector<std::string> channels{values[index].text()};
        for (std::uint64_t lane = shape ? shape->size : 1; lane < 4; ++lane)
            channels.emplace_back(lane == 3 ? "1" : "0");
        return call_text(llvm::StringRef{resource_type(parameters[0])->glsl}.split("image").first.str() + "vec4",
                         channels);
    }
    return values[take_index()].text();
}

}  // namespace sprawl::shaderc
