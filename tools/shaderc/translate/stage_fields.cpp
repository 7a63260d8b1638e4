#include "translate/stage_fields.h"

#include "translate/annotations.h"
#include "translate/refusal.h"

namespace sprawl::shaderc {
namespace {

/// What every Vulkan device has, for the other boundaries and for targets.
constexpr std::uint64_t kMostLocations = 16;
constexpr std::uint64_t kMostTargets = 8;

enum class Boundary { streams, varyings, targets };

struct StageField {
    Field field;
    std::string type;
    std::string selector;  ///< `.member`, or empty for the whole value.
};

StageField describe(Types& types, std::string name, clang::QualType type, clang::SourceLocation place) {
    const clang::QualType lane = lane_type(type);
    const std::string lane_name = types.name(lane, place);
    if (lane_name != "float" && lane_name != "int" && lane_name != "uint")
        refuse(place, "a stage's inputs and outputs are 32-bit scalars and vectors; give each its own member");
    const auto shape = vector_shape(type);
    return {{std::move(name), "plain",
             lane_name == "float" ? "real"
             : lane_name == "int" ? "integer"
                                  : "natural",
             shape ? shape->size : 1},
            types.name(type, place),
            ""};
}

/// The member with the mark, or else the one with the name.
const clang::FieldDecl* special_member(const clang::RecordDecl& record, llvm::StringRef mark, llvm::StringRef name) {
    const clang::FieldDecl* found = nullptr;
    for (const clang::FieldDecl* member : record.fields()) {
        if (find_annotation(*member, mark)) return member;
        if (member->getName() == name) found = member;
    }
    return found;
}

std::vector<StageField> members_of(Types& types, const clang::RecordDecl& record, Boundary boundary) {
    const bool is_varying = boundary == Boundary::varyings;
    const std::string special_role = is_varying ? "position" : "depth";
    const clang::FieldDecl* special =
        boundary == Boundary::streams ? nullptr
                                      : special_member(record, is_varying ? kPositionMark : kDepthMark, special_role);
    std::vector<StageField> fields;
    std::uint64_t location = 0;
    for (const clang::FieldDecl* member : record.fields()) {
        const clang::SourceLocation place = member->getLocation();
        StageField& made = fields.emplace_back(describe(types, member->getNameAsString(), member->getType(), place));
        made.selector = "." + types.field_name(*member, place);
        made.field.offset = types.offset_of(*member);
        if (member == special) {
            if (made.type != (is_varying ? "vec4" : "float"))
                refuse(place, "the position is a float4, and the depth a float; change this type, or its name");
            made.field.role = special_role;
            continue;
        }
        if (location == (boundary == Boundary::targets ? kMostTargets : kMostLocations))
            refuse(place, "a draw has at most 16 streams, 16 varyings and 8 targets; pack some into vectors");
        made.field.location = location++;
        if (is_varying && (made.field.lane != "real" || find_annotation(*member, kFlatMark))) made.field.role = "flat";
        if (const auto* stream = find_annotation(*member, kStreamMark);
            stream != nullptr && boundary == Boundary::streams)
            made.field.name = stream->getAnnotation().drop_front(kStreamMark.size());
    }
    return fields;
}

std::string declare_field(Module& module, const StageField& made, const std::string& direction) {
    const std::string name = module.global_name(made.field.name + "_" + direction);
    module.declare("layout(location = " + std::to_string(made.field.location) + ") " +
                   (made.field.role == "flat" ? "flat " : "") + direction + " " + made.type + " " + name + ";\n");
    return name;
}

}  // namespace

std::string read_inputs(Module& module, Entry& entry, clang::QualType type, clang::SourceLocation place) {
    const Boundary boundary = entry.stage == Stage::vertex ? Boundary::streams : Boundary::varyings;
    std::vector<std::string> parts;
    for (const StageField& made : members_of(module.types(), *type->getAsRecordDecl(), boundary)) {
        parts.push_back(made.field.role == "position" ? "gl_FragCoord" : declare_field(module, made, "in"));
        entry.inputs.push_back(made.field);
    }
    return module.types().aggregate(type, parts, place);
}

std::string write_outputs(Module& module, Entry& entry, clang::QualType type, const std::string& call,
                          clang::SourceLocation place) {
    const bool is_vertex = entry.stage == Stage::vertex;
    std::vector<StageField> fields;
    if (is_plain_struct(type)) {
        fields =
            members_of(module.types(), *type->getAsRecordDecl(), is_vertex ? Boundary::varyings : Boundary::targets);
    } else if (!type->isVoidType()) {
        fields.push_back(describe(module.types(), "target", type, place));
        if (is_vertex && fields[0].type == "vec4") fields[0].field.role = "position";
    }
    if (is_vertex && std::ranges::none_of(fields, [](const StageField& made) { return made.field.role == "position"; }))
        refuse(place, "a vertex shader returns its position; add a float4 called position, or mark one SL_POSITION");
    if (fields.empty()) return call + ";";

    std::string text = module.types().name(type, place) + " result = " + call + ";";
    for (const StageField& made : fields) {
        const std::string& role = made.field.role;
        text += "\n    " +
                (role == "position" ? "gl_Position"
                 : role == "depth"  ? "gl_FragDepth"
                                    : declare_field(module, made, "out")) +
                " = result" + made.selector + ";";
        entry.outputs.push_back(made.field);
    }
    return text;
}

}  // namespace sprawl::shaderc
