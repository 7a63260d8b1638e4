#include "translate/resources.h"

#include "translate/module.h"
#include "translate/refusal.h"

namespace sprawl::shaderc {
namespace {

/// Members stand in the block itself, where HLSL can give each an offset.
std::string constants_body(Module& module, clang::QualType type, Value& value, clang::SourceLocation place) {
    if (!is_plain_struct(type) || type->getAsRecordDecl()->field_empty())
        refuse(place, "a ConstantBuffer holds a struct with members; wrap this in one");
    Types& types = module.types();
    std::string body;
    std::vector<std::string> parts;
    for (const clang::FieldDecl* field : type->getAsRecordDecl()->fields()) {
        const std::string name = types.field_name(*field, place);
        body += "    " + types.name(field->getType(), place) + " " + name + ";\n";
        parts.push_back(module.copy_of_constant(value.base + "." + name, field->getType(), place));
    }
    value.whole = types.aggregate(type, parts, place);
    return " {\n" + body + "} ";
}

}  // namespace

std::optional<ResourceType> resource_type(clang::QualType type) {
    type = type.getNonReferenceType();
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    if (record == nullptr) return std::nullopt;
    if (const auto* arguments = arguments_if_named(type, "ConstantBuffer")) {
        constexpr std::array kLayouts{"std140", "std430", "scalar"};
        return ResourceType{"constants", kLayouts.at(arguments->get(1).getAsIntegral().getZExtValue()),
                            arguments->get(0).getAsType()};
    }
    if (const auto* arguments = arguments_if_named(type, "BoundArray", "detail"))
        return ResourceType{"buffer", "scalar", arguments->get(0).getAsType()};
    llvm::StringRef shape = record->getName();
    if (shape == "Sampler" && record->getQualifiedNameAsString() == "sprawl::Sampler")
        return ResourceType{"sampler", "sampler"};

    const auto* arguments = arguments_if_named(type, shape);
    const bool is_writable = shape.consume_front("RW");
    if (arguments == nullptr || !shape.consume_front("Texture")) return std::nullopt;
    const clang::QualType lane = lane_type(arguments->get(0).getAsType());
    const std::string prefix = lane->isFloatingType() ? "" : lane->isSignedIntegerType() ? "i" : "u";
    return ResourceType{is_writable ? "writable_texture" : "texture",
                        prefix + (is_writable ? "image" : "texture") + shape.str()};
}

Value declare_bound(Module& module, const clang::ParmVarDecl& parameter, std::size_t binding) {
    const ResourceType type = *resource_type(parameter.getType());
    const clang::SourceLocation place = parameter.getLocation();
    Types& types = module.types();
    Value value{.base = module.global_name(parameter.getName()), .storage = Storage::resource};
    const std::string block = value.base + "block";
    std::string text = "layout(set = 1, binding = " + std::to_string(binding);
    if (type.may_be_bindless()) {
        text += ") uniform " + type.glsl + " ";
    } else if (type.kind == "constants") {
        text += ", " + type.glsl + ") uniform " + block + constants_body(module, type.element, value, place);
    } else {
        types.require_fit_for_buffer(type.element, place);
        types.expect_open_array(block, type.element);
        text += std::string{", scalar) "} + (type.element.isConstQualified() ? "readonly " : "") + "buffer " + block +
                " { " + types.name(type.element, place) + " items[]; } ";
    }
    module.declare(text + value.base + ";\n");
    return value;
}

std::string descriptor_of(Module& module, const Value& value, clang::QualType type, clang::SourceLocation place) {
    if (value.storage == Storage::resource) return value.base;
    const ResourceType resource = *resource_type(type);
    const std::string table = "sl_" + resource.glsl + "s";
    const char* binding = resource.kind == "texture" ? "0" : resource.kind == "sampler" ? "1" : "2";
    module.declare(std::string{"layout(set = 0, binding = "} + binding + ") uniform " + resource.glsl + " " + table +
                   "[];\n");
    const std::string index = module.types().field_name(**type->getAsRecordDecl()->field_begin(), place);
    return table + "[nonuniformEXT(" + value.operand() + "." + index + ")]";
}

}  // namespace sprawl::shaderc
