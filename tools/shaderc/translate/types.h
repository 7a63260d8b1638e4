#pragma once

#include "entry.h"
#include "translate/names.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>

#include <optional>
#include <set>

namespace sprawl::shaderc {

struct VectorShape {
    clang::QualType lane;
    std::uint64_t size = 0;
};

/// The arguments of a specialisation of the engine's template `name`; or null.
const clang::TemplateArgumentList* arguments_if_named(clang::QualType type, llvm::StringRef name,
                                                      llvm::StringRef scope = "sprawl");
/// Whether it is the parameter by which the CPU reports a line.
bool is_call_site(clang::QualType type);
/// For a vector or a swizzle.
std::optional<VectorShape> vector_shape(clang::QualType type);
/// Of a vector or a swizzle; any other type is its own.
clang::QualType lane_type(clang::QualType type);
/// For a Ptr<T>.
std::optional<clang::QualType> pointee_of(clang::QualType type);
/// A struct of the user's, as opposed to a vector or a Ptr.
bool is_plain_struct(clang::QualType type);
/// `function(a, b, ...)`
std::string call_text(const std::string& function, const std::vector<std::string>& arguments);

/// The GLSL side of C++ types. Declares each struct when it is first named, padded so that its layout is that of C++.
/// A Ptr is a uint64_t, cast to a buffer reference at each access. Whatever has no GLSL form is refused at `place`.
class Types {
public:
    using Place = clang::SourceLocation;

    explicit Types(clang::ASTContext& context) : context_{context} {}

    std::string name(clang::QualType type, Place place);
    std::string field_name(const clang::FieldDecl& field, Place place);
    /// A buffer reference whose one member, `value`, is of `type`.
    std::string reference_to(clang::QualType type, bool is_read_only, Place place);
    [[nodiscard]] bool is_fit_for_buffer(clang::QualType type) const { return !why_not_in_buffer(type); }
    void require_fit_for_buffer(clang::QualType type, Place place);
    /// Lets GLSL place the members of `type`, and of what it holds. Call it before any of them is named.
    void leave_unpadded(clang::QualType type);
    /// The body of a block that holds one `type`, which must be fit for a buffer.
    std::string block_body(const std::string& block, clang::QualType type, Place place);

    /// A struct from its fields or an array from its elements.
    std::string aggregate(clang::QualType type, const std::vector<std::string>& parts, Place place);
    std::string zero(clang::QualType type, Place place);
    std::string constant(const clang::APValue& value, clang::QualType type, Place place);

    [[nodiscard]] std::uint64_t size_of(clang::QualType type) const;
    [[nodiscard]] std::uint64_t offset_of(const clang::FieldDecl& field) const;
    [[nodiscard]] const std::string& declarations() const { return declarations_; }
    [[nodiscard]] const Layouts& layouts() const { return layouts_; }
    /// Notes a block whose one member is an array of `element` with no fixed length.
    void expect_open_array(const std::string& block, clang::QualType element);

private:
    struct Struct {
        std::string name;
        std::vector<std::string> field_names;
        std::vector<std::string> paddings;  ///< For each GLSL member: its zero if it is padding, or else empty.
    };

    const Struct& declare(const clang::CXXRecordDecl& record, Place place);
    std::string scalar_name(clang::QualType type, Place place) const;
    [[nodiscard]] std::optional<std::string> why_not_in_buffer(clang::QualType type) const;
    [[nodiscard]] std::vector<std::uint64_t> array_strides(clang::QualType type) const;

    clang::ASTContext& context_;
    Names names_{"t"};
    std::map<const clang::CXXRecordDecl*, Struct> structs_;
    std::map<std::pair<std::string, bool>, std::string> references_;
    std::set<const clang::CXXRecordDecl*> unpadded_;
    std::string declarations_;
    Layouts layouts_;
};

}  // namespace sprawl::shaderc
