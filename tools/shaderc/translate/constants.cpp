// Values that are known at translation time, as GLSL.

#include "translate/refusal.h"
#include "translate/types.h"

#include <charconv>
#include <cmath>

namespace sprawl::shaderc {
namespace {

std::string float_literal(float value) {
    if (std::isnan(value)) return "(0.0 / 0.0)";
    if (std::isinf(value)) return value > 0 ? "(1.0 / 0.0)" : "(-1.0 / 0.0)";
    // glslang reads a double and rounds it again, which nine digits survive.
    constexpr int kDigits = 9;
    std::array<char, 32> buffer{};
    std::string text{buffer.data(),
                     std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::general, kDigits).ptr};
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    return std::signbit(value) ? "(" + text + ")" : text;
}

std::string integer_literal(const llvm::APSInt& value, const std::string& type) {
    if (type == "bool") return value.isZero() ? "false" : "true";
    const std::string width = type.ends_with("64_t") ? "l" : "";
    std::string unsigned_literal = std::to_string(value.getZExtValue()) + "u" + width;
    if (value.isUnsigned()) return unsigned_literal;
    if (value.isMinSignedValue()) return call_text(type, {unsigned_literal});
    const std::string text = std::to_string(value.getSExtValue()) + width;
    return value.isNegative() ? "(" + text + ")" : text;
}

/// The scalars inside a vector's unions and anonymous structs.
void collect_lanes(const clang::APValue& value, std::vector<const clang::APValue*>& lanes) {
    if (value.isUnion()) {
        collect_lanes(value.getUnionValue(), lanes);
    } else if (value.isStruct()) {
        for (unsigned field = 0; field < value.getStructNumFields(); ++field)
            collect_lanes(value.getStructField(field), lanes);
    } else {
        lanes.push_back(&value);
    }
}

}  // namespace

std::string Types::constant(const clang::APValue& value, clang::QualType type, Place place) {
    const std::string type_name = name(type, place);
    if (value.isInt()) return integer_literal(value.getInt(), type_name);
    if (value.isFloat()) {
        const std::string literal = float_literal(value.getFloat().convertToFloat());
        return type->isFloat16Type() ? call_text(type_name, {literal}) : literal;
    }
    if (!value.isArray() && !value.isStruct())
        refuse(place, "this constant has a part that is not initialised; give it a value, or {}");
    if (pointee_of(type)) return integer_literal(value.getStructField(0).getInt(), type_name);

    std::vector<std::string> parts;
    if (const auto shape = vector_shape(type)) {
        std::vector<const clang::APValue*> lanes;
        collect_lanes(value, lanes);
        for (const clang::APValue* lane : lanes) parts.push_back(constant(*lane, shape->lane, place));
    } else if (const clang::ConstantArrayType* array = context_.getAsConstantArrayType(type)) {
        for (unsigned index = 0; index < value.getArraySize(); ++index) {
            const bool is_given = index < value.getArrayInitializedElts();
            parts.push_back(constant(is_given ? value.getArrayInitializedElt(index) : value.getArrayFiller(),
                                     array->getElementType(), place));
        }
    } else {
        for (const clang::FieldDecl* field : type->getAsRecordDecl()->fields()) {
            parts.push_back(constant(value.getStructField(field->getFieldIndex()), field->getType(), place));
        }
    }
    return aggregate(type, parts, place);
}

std::string Types::zero(clang::QualType type, Place place) {
    const std::string type_name = name(type, place);
    std::vector<std::string> parts;
    if (const clang::ConstantArrayType* array = context_.getAsConstantArrayType(type)) {
        parts.assign(array->getZExtSize(), zero(array->getElementType(), place));
    } else if (is_plain_struct(type)) {
        for (const clang::FieldDecl* field : type->getAsRecordDecl()->fields())
            parts.push_back(zero(field->getType(), place));
    } else {
        return call_text(type_name, {"0"});
    }
    return aggregate(type, parts, place);
}

}  // namespace sprawl::shaderc
