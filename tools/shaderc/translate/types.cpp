#include "translate/types.h"

#include "translate/refusal.h"
#include "translate/resources.h"

namespace sprawl::shaderc {
namespace {

constexpr std::uint64_t kWordBytes = 4;

void require_simple(const clang::CXXRecordDecl& record, clang::SourceLocation place) {
    const std::string name = "'" + record.getNameAsString() + "'";
    if (record.isLambda()) refuse(place, "lambdas are not supported in shaders; write a function or a struct");
    if (!record.hasDefinition()) refuse(place, name + " is not defined; include its header");
    if (record.isUnion()) refuse(place, "unions are not supported in shaders; use asuint() and asfloat()");
    if (record.getNumBases() > 0) refuse(place, name + " has a base class; make it a member");
    if (!record.isTriviallyCopyable()) {
        refuse(place,
               name + " is not trivially copyable; remove its destructor, copy operations and virtual functions");
    }
    for (const clang::FieldDecl* field : record.fields()) {
        if (field->isBitField())
            refuse(field->getLocation(), "bit-fields are not supported in shaders; use shifts and masks");
        if (field->isMutable())
            refuse(field->getLocation(), "mutable members are not supported in shaders; drop the const");
    }
}

/// A matrix is called as its alias is.
std::string readable_name(const clang::CXXRecordDecl& record, clang::QualType type) {
    const auto* matrix = arguments_if_named(type, "Mat");
    if (matrix == nullptr) return record.getName().str();
    return (matrix->get(0).getAsType()->isFloat16Type() ? "half" : matrix->get(0).getAsType().getAsString()) +
           llvm::toString(matrix->get(1).getAsIntegral(), 10) + "x" +
           llvm::toString(matrix->get(2).getAsIntegral(), 10);
}

}  // namespace

const clang::TemplateArgumentList* arguments_if_named(clang::QualType type, llvm::StringRef name,
                                                      llvm::StringRef scope) {
    const auto* record = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    if (record == nullptr || record->getName() != name) return nullptr;
    const auto* parent = llvm::dyn_cast<clang::NamespaceDecl>(record->getDeclContext());
    return parent != nullptr && parent->getName() == scope ? &record->getTemplateArgs() : nullptr;
}

bool is_call_site(clang::QualType type) {
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    return record != nullptr && record->getName() == "CallSite" &&
           record->getQualifiedNameAsString() == "sprawl::shader::detail::CallSite";
}

clang::QualType lane_type(clang::QualType type) {
    const auto shape = vector_shape(type);
    return shape ? shape->lane : type;
}

std::optional<VectorShape> vector_shape(clang::QualType type) {
    for (const char* swizzle : {"Swizzle", "FourLanes"}) {
        if (const auto* arguments = arguments_if_named(type, swizzle, "math_detail"))
            return vector_shape(arguments->get(0).getAsType());
    }
    const auto* arguments = arguments_if_named(type, "Vec");
    if (arguments == nullptr) return std::nullopt;
    return VectorShape{arguments->get(0).getAsType(), arguments->get(1).getAsIntegral().getZExtValue()};
}

std::optional<clang::QualType> pointee_of(clang::QualType type) {
    const auto* arguments = arguments_if_named(type, "Ptr");
    if (arguments == nullptr) return std::nullopt;
    return arguments->get(0).getAsType();
}

bool is_plain_struct(clang::QualType type) { return type->isRecordType() && !vector_shape(type) && !pointee_of(type); }

std::string call_text(const std::string& function, const std::vector<std::string>& arguments) {
    return function + "(" + llvm::join(arguments, ", ") + ")";
}

std::string Types::name(clang::QualType type, Place place) {
    if (type->isVoidType()) return "void";
    if (pointee_of(type)) return "uint64_t";
    if (const auto shape = vector_shape(type)) {
        static const std::map<std::string, std::string> kPrefixes{
            {"float", ""}, {"float16_t", "f16"}, {"int", "i"},       {"uint", "u"},
            {"bool", "b"}, {"int64_t", "i64"},   {"uint64_t", "u64"}};
        return kPrefixes.at(scalar_name(shape->lane, place)) + "vec" + std::to_string(shape->size);
    }
    if (const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl()) return declare(*record, place).name;
    std::string extents;
    while (const clang::ConstantArrayType* array = context_.getAsConstantArrayType(type)) {
        extents += "[" + std::to_string(array->getZExtSize()) + "]";
        type = array->getElementType();
    }
    return extents.empty() ? scalar_name(type, place) : name(type, place) + extents;
}

std::string Types::scalar_name(clang::QualType type, Place place) const {
    if (type->isBooleanType()) return "bool";
    if (type->isSpecificBuiltinType(clang::BuiltinType::Float)) return "float";
    if (type->isFloat16Type()) return "float16_t";
    if (type->isFloatingType()) refuse(place, "shaders have no double; write float, and 0.5f for 0.5");
    if (type->isPointerType()) refuse(place, "shaders have no raw pointers; use Ptr<T> for a buffer, or a reference");
    const std::string spelling = "'" + type.getUnqualifiedType().getAsString() + "'";
    if (!type->isIntegralOrEnumerationType())
        refuse(place,
               "the type " + spelling + " is not supported in shaders; use scalars, vectors, structs and C arrays");
    std::string stem = type->isSignedIntegerOrEnumerationType() ? "int" : "uint";
    if (size_of(type) == kWordBytes) return stem;
    if (size_of(type) == 2 * kWordBytes) return stem + "64_t";
    refuse(place, spelling + " is not 32 or 64 bits wide; use uint, with shifts and masks to pack it");
}

const Types::Struct& Types::declare(const clang::CXXRecordDecl& record, Place place) {
    if (const auto known = structs_.find(record.getCanonicalDecl()); known != structs_.end()) return known->second;
    const clang::QualType type = context_.getRecordType(&record);
    if (const auto resource = resource_type(type); resource && !resource->may_be_bindless())
        refuse(place, "a Buffer or ConstantBuffer can only be a parameter; take it in the entry point, or use a Ptr");
    require_simple(record, place);

    const bool needs_layout = !why_not_in_buffer(type);
    Struct result{.name = names_.make(readable_name(record, type))};
    Names member_names{""};
    std::vector<MemberLayout> layout;
    std::string body;
    std::uint64_t end = 0;
    const auto pad_to = [&](std::uint64_t offset) {
        while (end < offset) {
            const bool is_half = end % kWordBytes != 0;
            body += (is_half ? "    float16_t " : "    uint ") + member_names.make("padding") + ";\n";
            result.paddings.emplace_back(is_half ? "0.0hf" : "0u");
            layout.push_back({.offset = end});
            end += is_half ? kWordBytes / 2 : kWordBytes;
        }
    };

    for (const clang::FieldDecl* field : record.fields()) {
        const std::string field_type = name(field->getType(), field->getLocation());
        if (needs_layout) pad_to(offset_of(*field));
        result.field_names.push_back(member_names.make(field->getName()));
        result.paddings.emplace_back();
        body += "    " + field_type + " " + result.field_names.back() + ";\n";
        layout.push_back({offset_of(*field), array_strides(field->getType())});
        end = offset_of(*field) + size_of(field->getType());
    }
    // GLSL has no empty struct, and does not pad the end of a nested one.
    if (needs_layout || record.field_empty()) pad_to(size_of(type));

    declarations_ += "struct " + result.name + " {\n" + body + "};\n";
    layouts_[result.name] = std::move(layout);
    return structs_[record.getCanonicalDecl()] = std::move(result);
}

std::string Types::field_name(const clang::FieldDecl& field, Place place) {
    return declare(*llvm::cast<clang::CXXRecordDecl>(field.getParent()), place).field_names[field.getFieldIndex()];
}

std::optional<std::string> Types::why_not_in_buffer(clang::QualType type) const {
    type = context_.getBaseElementType(type);
    if (lane_type(type)->isBooleanType()) return "a bool, which is one byte in C++ and four on the GPU; use uint";
    if (!is_plain_struct(type)) return std::nullopt;
    const clang::RecordDecl& record = *type->getAsRecordDecl();
    if (record.field_empty()) return "an empty struct, which is one byte in C++; give it a uint member";
    std::uint64_t filled = 0;
    for (const clang::FieldDecl* field : record.fields()) {
        if (auto reason = why_not_in_buffer(field->getType())) return reason;
        filled += size_of(field->getType());
    }
    if (filled == size_of(type) || !unpadded_.contains(type->getAsCXXRecordDecl()->getCanonicalDecl()))
        return std::nullopt;
    return "'" + record.getNameAsString() +
           "', which has gaps in C++ and is in a ConstantBuffer too; reorder its members, or use two structs";
}

void Types::leave_unpadded(clang::QualType type) {
    type = context_.getBaseElementType(type);
    if (!is_plain_struct(type) || !unpadded_.insert(type->getAsCXXRecordDecl()->getCanonicalDecl()).second) return;
    for (const clang::FieldDecl* field : type->getAsRecordDecl()->fields()) leave_unpadded(field->getType());
}

void Types::require_fit_for_buffer(clang::QualType type, Place place) {
    name(type, place);
    if (const auto reason = why_not_in_buffer(type))
        refuse(place, "a buffer or an entry's arguments cannot hold " + *reason);
}

void Types::expect_open_array(const std::string& block, clang::QualType element) {
    std::vector<std::uint64_t> strides = array_strides(element);
    strides.insert(strides.begin(), size_of(element));
    layouts_[block] = {{0, std::move(strides)}};
}

std::vector<std::uint64_t> Types::array_strides(clang::QualType type) const {
    std::vector<std::uint64_t> strides;
    while (const clang::ConstantArrayType* array = context_.getAsConstantArrayType(type)) {
        type = array->getElementType();
        strides.push_back(size_of(type));
    }
    return strides;
}

std::string Types::block_body(const std::string& block, clang::QualType type, Place place) {
    require_fit_for_buffer(type, place);
    layouts_[block] = {{0, array_strides(type)}};
    return block + " { " + name(type, place) + " value; }";
}

std::string Types::reference_to(clang::QualType type, bool is_read_only, Place place) {
    const std::string pointee = name(type, place);
    std::string& reference = references_[{pointee, is_read_only}];
    if (reference.empty()) {
        reference =
            names_.make((is_read_only ? "ConstPtr_" : "Ptr_") + llvm::StringRef{pointee}.rsplit("_t").first.str());
        const std::string body = block_body(reference, type, place);
        declarations_ += "layout(buffer_reference, scalar, buffer_reference_align = " +
                         std::to_string(context_.getTypeAlignInChars(type).getQuantity()) + ") " +
                         (is_read_only ? "readonly " : "") + "buffer " + body + ";\n";
    }
    return reference;
}

std::string Types::aggregate(clang::QualType type, const std::vector<std::string>& parts, Place place) {
    if (!is_plain_struct(type)) return call_text(name(type, place), parts);
    const Struct& declared = declare(*type->getAsCXXRecordDecl(), place);
    std::vector<std::string> members;
    auto part = parts.begin();
    for (const std::string& padding : declared.paddings) members.push_back(padding.empty() ? *part++ : padding);
    return call_text(declared.name, members);
}

std::uint64_t Types::size_of(clang::QualType type) const { return context_.getTypeSizeInChars(type).getQuantity(); }

std::uint64_t Types::offset_of(const clang::FieldDecl& field) const {
    return context_.getFieldOffset(&field) / context_.getCharWidth();
}

}  // namespace sprawl::shaderc
