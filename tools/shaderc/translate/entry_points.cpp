#include "translate/entry_points.h"

#include "translate/annotations.h"
#include "translate/glsl_text.h"
#include "translate/refusal.h"
#include "translate/resources.h"
#include "translate/stage_fields.h"

#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace sprawl::shaderc {
namespace {

// As in <sprawl/shader/program.h>.
constexpr std::uint64_t kMaxArgsBytes = 128;
constexpr std::size_t kMaxResources = 16;

constexpr std::uint64_t kMaxGroupInvocations = 1024;

bool is_drawing(Stage stage) { return stage == Stage::vertex || stage == Stage::fragment; }

bool is_args(clang::QualType parameter) {
    const clang::QualType type = parameter.getNonReferenceType();
    return parameter->isLValueReferenceType() && type.isConstQualified() && is_plain_struct(type) &&
           !resource_type(type);
}

bool takes_input(const clang::FunctionDecl& function, Stage stage) {
    if (!is_drawing(stage) || function.param_empty()) return false;
    const clang::QualType first = function.getParamDecl(0)->getType();
    return is_plain_struct(first) && !resource_type(first);
}

void check_form(const clang::FunctionDecl& entry_point, Stage stage) {
    const clang::SourceLocation place = entry_point.getLocation();
    if (entry_point.isTemplated())
        refuse(place, "an entry point cannot be a template; call the template from a plain function");
    if (!entry_point.isExternallyVisible())
        refuse(place, "an entry point cannot be static or in an unnamed namespace; make it inline");
    std::size_t args = 0, resources = 0;
    const auto parameters = entry_point.parameters().drop_front(takes_input(entry_point, stage) ? 1 : 0);
    for (const clang::ParmVarDecl* parameter : parameters) {
        args += is_args(parameter->getType()) ? 1 : 0;
        resources += resource_type(parameter->getType()) ? 1 : 0;
    }
    if (stage == Stage::ray_generation && (args != 1 || parameters.size() != 1))
        refuse(place, "a shader that traces rays takes only 'const Args&'; put its textures and Ptrs in that struct");
    if (args > 1 || args + resources < parameters.size() ||
        (!is_drawing(stage) && !entry_point.getReturnType()->isVoidType())) {
        refuse(place,
               "an entry point has the form 'void name(const Args&)', where Args is a struct; it may take textures, "
               "samplers and buffers as well or instead");
    }
    if (resources > kMaxResources)
        refuse(place, "an entry point binds at most 16 resources; put textures and Ptrs in a struct");
}

std::array<std::uint64_t, 3> group_size_of(const clang::FunctionDecl& entry_point) {
    std::array<std::uint64_t, 3> size{};
    auto side = size.begin();
    for (const clang::Expr* argument : find_annotation(entry_point, kComputeMark)->args()) {
        const auto value = argument->getIntegerConstantExpr(entry_point.getASTContext());
        *side++ = value ? value->getLimitedValue(kMaxGroupInvocations + 1) : 0;
    }
    const std::uint64_t invocations = size[0] * size[1] * size[2];
    if (invocations == 0 || invocations > kMaxGroupInvocations) {
        refuse(entry_point.getLocation(), "a group has from 1 to " + std::to_string(kMaxGroupInvocations) +
                                              " invocations; dispatch more groups instead");
    }
    return size;
}

/// The function that a mark's first argument names, if it takes what the entry point does; or null.
const clang::FunctionDecl* partner_of(const clang::FunctionDecl& entry_point, llvm::StringRef mark) {
    const clang::Expr* argument = *find_annotation(entry_point, mark)->args_begin();
    const auto* named = llvm::dyn_cast<clang::DeclRefExpr>(argument->IgnoreParenImpCasts());
    const clang::FunctionDecl* partner = named != nullptr ? named->getDecl()->getAsFunction() : nullptr;
    const auto is_alike = [&](const clang::ParmVarDecl* a, const clang::ParmVarDecl* b) {
        return entry_point.getASTContext().hasSameType(a->getType(), b->getType());
    };
    return partner != nullptr && std::ranges::equal(partner->parameters(), entry_point.parameters(), is_alike)
               ? partner
               : nullptr;
}

/// The members of `type` and of all that it leads to.
void describe(const Types& types, clang::QualType type, std::set<const clang::Decl*>& seen, std::string& text) {
    type = type.getNonReferenceType().getCanonicalType();
    text += type.getAsString() + ";";
    type = clang::QualType{type->getBaseElementTypeUnsafe(), 0};
    if (const auto pointee = pointee_of(type)) return describe(types, *pointee, seen, text);
    if (const auto resource = resource_type(type); resource && !resource->may_be_bindless())
        return describe(types, resource->element, seen, text);
    const clang::RecordDecl* record = is_plain_struct(type) ? type->getAsRecordDecl()->getDefinition() : nullptr;
    if (record == nullptr || !seen.insert(record).second) return;
    for (const clang::FieldDecl* field : record->fields()) {
        text += field->getNameAsString() + "@" + std::to_string(types.offset_of(*field));
        describe(types, field->getType(), seen, text);
    }
}

std::uint64_t interface_of(const Types& types, const Entry& entry, const clang::FunctionDecl& function) {
    std::string text;
    std::set<const clang::Decl*> seen;
    for (const std::uint64_t side : entry.group_size) text += std::to_string(side) + ",";
    for (const clang::ParmVarDecl* parameter : function.parameters()) describe(types, parameter->getType(), seen, text);
    return llvm::xxh3_64bits(text);
}

Value declare_args(Module& module, Entry& entry, clang::QualType args, clang::SourceLocation place) {
    const std::string block = module.types().block_body("PushConstants", args, place);
    entry.args_bytes = module.types().size_of(args);
    if (entry.args_bytes > kMaxArgsBytes) {
        refuse(place, "the arguments take " + std::to_string(entry.args_bytes) + " bytes, but push constants hold " +
                          std::to_string(kMaxArgsBytes) + "; put some behind a Ptr");
    }
    if (entry.args_bytes % sizeof(std::uint32_t) != 0)
        refuse(place, "the arguments must fill whole 32-bit words; add a half");
    module.declare("layout(push_constant, scalar) uniform " + block + " args;\n");
    return {.base = "args.value", .storage = Storage::constant};
}

/// Declares what `function` takes, and gives the call of it.
std::string call_with_parameters(Module& module, Entry& entry, const clang::FunctionDecl& function) {
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
        const auto resource = resource_type(parameter->getType());
        if (resource && resource->kind == "constants") module.types().leave_unpadded(resource->element);
    }
    std::vector<Binding> bindings;
    std::string input;
    if (takes_input(function, entry.stage)) {
        input = read_inputs(module, entry, function.getParamDecl(0)->getType(), function.getLocation());
        bindings.push_back({Binding::Kind::copy});
    }
    const auto parameters = function.parameters().drop_front(bindings.size());
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const clang::QualType type = parameters[index]->getType().getNonReferenceType();
        const auto resource = resource_type(type);
        if (!resource) {
            entry.args_parameter = index;
            bindings.push_back({Binding::Kind::global, declare_args(module, entry, type, function.getLocation())});
            continue;
        }
        const std::size_t binding = entry.resources.size() + (entry.stage == Stage::fragment ? kMaxResources : 0);
        bindings.push_back({Binding::Kind::global, declare_bound(module, *parameters[index], binding)});
        entry.resources.push_back(resource->kind);
        if (resource->kind == "constants")
            entry.constant_blocks.push_back({bindings.back().global.base + "block", index});
    }
    return module.function(function, bindings, {}).name + "(" + input + ")";
}

/// `entry` gains the GLSL that runs `function`.
Entry with_glsl(Entry entry, const clang::FunctionDecl& function) {
    const clang::SourceLocation place = function.getLocation();
    Module module{function.getASTContext(), entry.stage};
    const std::string call = call_with_parameters(module, entry, function);
    std::string body = call + ";";
    if (entry.stage == Stage::any_hit)
        body = std::string{"sl_hit = "} + kThisHit + ";\n    if (!" + call + ") ignoreIntersectionEXT;";
    if (is_drawing(entry.stage)) body = write_outputs(module, entry, function.getReturnType(), call, place);
    entry.glsl = finish_glsl(entry, module.types().declarations() + module.definitions() + "\n" +
                                        module.line_directive(place) + "void main() {\n    " + body + "\n}\n");
    entry.layouts = module.types().layouts();
    entry.interface = interface_of(module.types(), entry, function);
    return entry;
}

Entry fixed_stage(const std::string& name, Stage stage, const std::string& body) {
    Entry entry{.name = name, .stage = stage};
    entry.glsl = finish_glsl(entry, "void main() { " + body + "; }\n");
    return entry;
}

std::optional<Stage> stage_of(const clang::FunctionDecl& function) {
    if (find_annotation(function, kComputeMark)) return Stage::compute;
    if (find_annotation(function, kRaysMark)) return Stage::ray_generation;
    if (find_annotation(function, kVertexMark)) return Stage::vertex;
    if (find_annotation(function, kFragmentMark)) return Stage::fragment;
    const clang::AnnotateAttr* replaces = find_annotation(function, kReplacesMark);
    bool is_on = false;
    if (replaces != nullptr) replaces->args_begin()[1]->EvaluateAsBooleanCondition(is_on, function.getASTContext());
    return is_on ? std::optional{Stage::compute} : std::nullopt;
}

}  // namespace

bool is_entry_point(const clang::FunctionDecl& function) { return stage_of(function).has_value(); }

Entry translate_entry_point(const clang::FunctionDecl& entry_point) {
    const clang::SourceLocation place = entry_point.getLocation();
    Entry entry{.name = entry_point.getNameAsString(),
                .qualified_name = entry_point.getQualifiedNameAsString(),
                .stage = *stage_of(entry_point)};
    check_form(entry_point, entry.stage);
    if (find_annotation(entry_point, kReplacesMark)) {
        const clang::FunctionDecl* replaced = partner_of(entry_point, kReplacesMark);
        if (replaced == nullptr || !find_annotation(*replaced, kComputeMark))
            refuse(place, "only an SL_COMPUTE shader can be replaced; name one, and take the same parameters");
        entry.replaced = replaced->getQualifiedNameAsString();
        entry.group_size = group_size_of(*replaced);
    } else if (entry.stage == Stage::compute) {
        entry.group_size = group_size_of(entry_point);
    } else if (entry.stage == Stage::ray_generation) {
        const clang::FunctionDecl* filter = partner_of(entry_point, kRaysMark);
        if (filter == nullptr || !filter->getReturnType()->isBooleanType())
            refuse(place, "a filter has the form 'bool name(const Args&)', with the entry point's Args");
        entry.ray_stages = {fixed_stage(entry.name, Stage::miss, "sl_hit.along.x = -1.0"),
                            fixed_stage(entry.name, Stage::closest_hit, std::string{"sl_hit = "} + kThisHit),
                            with_glsl({.name = entry.name, .stage = Stage::any_hit}, *filter)};
    }
    return with_glsl(std::move(entry), entry_point);
}

}  // namespace sprawl::shaderc
