// random_shaders SEED COUNT FILE: writes a header of random programs in the shader subset.
//
// Nothing in them is undefined or rounded: integers stay small unless they are unsigned, and floats are short binary
// fractions. So the CPU and the GPU must agree to the bit.

#include <cstdio>
#include <fstream>
#include <random>
#include <string>
#include <vector>

namespace {

using std::string;
using std::to_string;

constexpr const char* kPrelude = R"(#pragma once
#include "probe.h"
#include <sprawl/shader/all.h>
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"
namespace sprawl::test::generated {
template <class A, class T = math_detail::ValueOf<A>> T tidy(const A& value) {
    if constexpr (math_detail::MadeOf<T, float>) return floor(clamp(value, -8, 8) * 16) * 0.0625f;
    else if constexpr (math_detail::MadeOf<T, int>) return T(value) % 1000;
    else return value;
}
template <class T> struct Box {
    T items[3];
    int turns = 1;
    T top() const { return items[turns % 3]; }
    void push(const T& item) { items[++turns % 3] = item; }
    T& at(uint index) { return items[index % 3]; }
};
enum class Way : uint { north, east, south, west };
)";

struct Type {
    string lane;
    int size = 1;

    [[nodiscard]] string name() const { return size == 1 ? lane : lane + to_string(size); }
    bool operator==(const Type&) const = default;
};

struct Variable {
    string name;
    Type type;
    bool is_box = false;
};

/// `void name(T& changed, U given)`, or `T name(U given)`.
struct Helper {
    string name;
    Type result;
    Type given;
    bool takes_reference;
};

class Generator {
public:
    explicit Generator(unsigned seed) : random_{seed} {}

    string program(const string& name) {
        helpers_.clear();
        string text;
        for (int count = 0; count < 3; ++count) text += helper();
        variables_ = {{"a", {"int", 2}}, {"bits", {"uint", 1}}, {"v", {"float", 4}}};
        text += "SL_COMPUTE(kProbeGroupSize, 1, 1) inline void " + name + R"((const Probe& probe) {
const Input in = probe.input();
int2 a{in.a, in.b};
uint bits = in.bits;
float4 v{in.x, in.y, tidy(in.x * in.y), 1};
)";
        for (int count = 0; count < 4; ++count) text += declaration();
        for (int count = 0; count < 14; ++count) text += statement(2);
        text += "Row row{probe};\n";
        // A row holds this many of the largest.
        for (std::size_t index = 0; index < std::min<std::size_t>(variables_.size(), 10); ++index) {
            const Variable& each = variables_[index];
            text += each.is_box ? "for (const auto& item : " + each.name + ".items) row.put(item);\n"
                                : "row.put(" + each.name + ");\n";
        }
        return text + "}\n";
    }

private:
    unsigned below(std::size_t limit) { return unsigned(random_() % limit); }
    string one_of(const std::vector<string>& choices) { return choices[below(choices.size())]; }
    Type any_type() { return {one_of({"float", "int", "uint"}), int(below(4)) + 1}; }
    string new_name() { return one_of({"sample", "smooth", "input", "x", "gl_"}) + to_string(++names_); }

    /// Joins pieces. Braces make them in order, so a seed gives the same text with any compiler.
    static string join(std::initializer_list<string> pieces) {
        string text;
        for (const string& piece : pieces) text += piece;
        return text;
    }

    string swizzle(int from, int count, bool is_target) {
        string lanes = string{"xyzw"}.substr(0, from), picked;
        for (int index = 0; index < count; ++index) {
            const unsigned choice = below(lanes.size());
            picked += lanes[choice];
            if (is_target) lanes.erase(choice, 1);
        }
        return "." + picked;
    }

    /// Every operand is of `type`'s size, or a scalar of its lanes.
    string converted(const string& text, const string& from, const Type& type) {
        if (from == type.lane) return text;
        if (from == "float") return join({type.name(), "(", Type{"int", type.size}.name(), "(", text, " * 4))"});
        return join({"tidy(", type.name(), "(", text, from == "uint" ? " % 61u))" : "))"});
    }

    string leaf(const Type& type) {
        if (below(6) == 0) {
            const string number = to_string(int(below(41)) - 20);
            return join(
                {type.name(), "(", type.lane == "float" ? number + " * 0.25f" : type.lane + "(" + number + ")", ")"});
        }
        const Variable source = variables_[below(variables_.size())];
        string text = source.name;
        if (source.is_box) text += below(2) == 0 ? ".top()" : ".items[" + to_string(below(3)) + "]";
        if (source.type.size > 1) text += swizzle(source.type.size, type.size, false);
        return converted(Type{source.type.lane, type.size}.name() + "(" + text + ")", source.type.lane, type);
    }

    string condition(int depth) {
        const Type type = any_type();
        if (depth > 0 && below(3) == 0)
            return join({"(", condition(depth - 1), one_of({" && ", " || !", " != "}), condition(depth - 1), ")"});
        if (type.size > 1 && below(3) == 0) return join({"(", leaf(type), " != ", leaf(type), ")"});
        return join({type.size > 1 ? one_of({"any", "all"}) : "", "(", value(type, depth), one_of({" < ", " >= "}),
                     leaf(type), ")"});
    }

    string own_operation(const Type& type, int depth) {
        const auto operand = [&] { return value(type, depth); };
        if (type.lane == "float")
            return join({one_of({"floor", "ceil", "trunc", "round", "frac", "saturate", "sign"}), "(", operand(), ")"});
        if (below(2) == 0) return join({"(", operand(), one_of({" / ", " % "}), "(", operand(), " | 1))"});
        if (below(3) == 0)
            return join(
                {"(", operand(), type.lane == "uint" ? one_of({" << ", " >> "}) : " >> ", "(", operand(), " & 7))"});
        return join({"(", one_of({"~", ""}), operand(), one_of({" & ", " | ", " ^ "}), operand(), ")"});
    }

    string value(const Type& type, int depth) {
        if (depth <= 0) return leaf(type);
        const auto operand = [&] { return value(type, depth - 1); };
        const Type lane{type.lane, 1};
        switch (below(10)) {
            case 0:
                return join({"(", operand(), one_of({" + ", " - ", " - -"}), operand(), ")"});
            case 1:
                return join({"tidy(", operand(), " * ", value(below(2) == 0 ? lane : type, depth - 1), ")"});
            case 2:
                return join({one_of({"min", "max"}), "(", operand(), ", abs(", leaf(lane), "))"});
            case 3:
                return join({"(", condition(depth - 1), " ? ", operand(), " : ", operand(), ")"});
            case 4:
                if (type.size == 1)
                    return join({one_of({"sum_lanes(", "max_lane("}), value({type.lane, 3}, depth - 1), ")"});
                return join({type.name(), "(", value({type.lane, type.size - 1}, depth - 1), ", ", leaf(lane), ")"});
            case 5:
                return join({"select(", leaf(type), " < ", leaf(type), ", ", operand(), ", ", operand(), ")"});
            case 6:
                for (const Helper& called : helpers_) {
                    if (!called.takes_reference && called.result.size == type.size)
                        return converted(called.name + "(" + value(called.given, depth - 1) + ")", called.result.lane,
                                         type);
                }
                [[fallthrough]];
            default:
                return own_operation(type, depth - 1);
        }
    }

    string stored(const Type& type) { return "tidy(" + value(type, 2) + ")"; }

    string declaration() {
        const Variable made{new_name(), any_type(), below(4) == 0};
        const string text =
            made.is_box ? join({"Box<", made.type.name(), "> ", made.name, "{{", stored(made.type), ", ",
                                leaf(made.type), "}};\n"})
                        : join({one_of({"auto", made.type.name()}), " ", made.name, " = ", stored(made.type), ";\n"});
        variables_.push_back(made);
        return text;
    }

    string assignment() {
        const Variable target = variables_[below(variables_.size())];
        if (target.is_box && below(2) == 0) return target.name + ".push(" + stored(target.type) + ");\n";
        string place = target.name + (target.is_box ? ".at(" + leaf({"uint"}) + ")" : "");
        for (const Helper& called : helpers_) {
            if (called.takes_reference && called.result == target.type && below(2) == 0)
                return called.name + "(" + place + ", " + stored(called.given) + ");\n";
        }
        if (below(4) == 0) {
            const string alias = new_name();
            return join({"{ auto& ", alias, " = ", place, "; ", alias, one_of({" += ", " -= ", " *= "}),
                         stored(target.type), "; ", alias, " = tidy(", alias, "); }\n"});
        }
        Type part = target.type;
        if (part.size > 1 && below(3) > 0) {
            part.size = int(below(part.size)) + 1;
            place += part.size == 1 && below(2) == 0 ? "[" + leaf({"uint"}) + " % " + to_string(target.type.size) + "]"
                                                     : swizzle(target.type.size, part.size, true);
        }
        return place + " = " + stored(part) + ";\n";
    }

    string block(int depth, const string& last = "") {
        const std::size_t outer = variables_.size();
        string text = "{\n";
        for (unsigned count = below(2) + 1; count > 0; --count) text += statement(depth);
        variables_.resize(outer);
        return text + last + "}\n";
    }

    string statement(int depth) {
        const string counter = new_name();
        switch (depth > 0 ? below(10) : 4 + below(6)) {
            case 0:
                return join({"if (", condition(1), ") ", block(depth - 1), "else ", block(depth - 1)});
            case 1:
                return join({"for (uint ", counter, " = ", leaf({"uint"}), " % 4; ", counter, "-- > 0;) {\nif (",
                             condition(0), ") ", one_of({"break", "continue"}), ";\n", block(depth - 1), "}\n"});
            case 2:
                return join({"switch (Way(", leaf({"uint"}),
                             " & 3)) {\ncase Way::east: ", block(depth - 1, one_of({"", "break;\n"})), "default: ",
                             block(depth - 1, one_of({"", "break;\n"})), "case Way::west: ", block(0), "}\n"});
            case 3:
                return join({"int ", counter, " = 0;\ndo ", block(depth - 1), "while (++", counter, " < 3 && ",
                             condition(0), ");\n"});
            case 4:
                return declaration();
            default:
                return assignment();
        }
    }

    string helper() {
        const Helper made{"helper" + to_string(++names_), any_type(), any_type(), below(2) == 0};
        variables_ = {{"given", made.given}};
        if (made.takes_reference) variables_.push_back({"changed", made.result});
        string text =
            join({"inline ", made.takes_reference ? "void" : made.result.name(), " ", made.name, "(",
                  made.takes_reference ? made.result.name() + "& changed, " : "", made.given.name(), " given) {\n"});
        const auto exit = [&] {
            return made.takes_reference ? "{ changed = " + stored(made.result) + "; return; }\n"
                                        : "return " + stored(made.result) + ";\n";
        };
        text += join({statement(1), "if (", condition(0), ") ", exit(), statement(0), exit(), "}\n"});
        helpers_.push_back(made);
        return text;
    }

    std::mt19937 random_;
    std::vector<Variable> variables_;
    std::vector<Helper> helpers_;
    int names_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 4) return std::fputs("usage: random_shaders SEED COUNT FILE\n", stderr), 2;
    const unsigned long seed = std::stoul(argv[1]), count = std::stoul(argv[2]);
    std::ofstream file{argv[3]};
    file << kPrelude;
    string visits;
    for (unsigned long index = seed; index < seed + count; ++index) {
        const string name = "seed_" + to_string(index);
        file << "namespace of_" << name << " {\n" << Generator{unsigned(index)}.program(name) << "}\n";
        visits += "visit.template operator()<of_" + name + "::" + name + ">();\n";
    }
    file << "constexpr uint kProgramCount = " << count << ";\nvoid for_each_program(auto visit) {\n"
         << visits << "}\n}\n#pragma clang diagnostic pop\n";
    return file.flush() ? 0 : 1;
}
