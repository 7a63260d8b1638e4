#include "shaderc_fixture.h"

namespace sprawl::test {
namespace {

struct Case {
    std::string declarations;
    std::string body;  ///< Of an entry point that takes `a`.
    std::string message;
};

const Case kCases[] = {
    {"", "a.out[0] = uint(a.x * 0.5);", "shaders have no double; write float, and 0.5f for 0.5"},
    {"", "uint n = 0; uint* p = &n;", "shaders have no raw pointers"},
    {"", "unsigned short n = a.n;", "'unsigned short' is not 32 or 64 bits wide"},
    {"", "a.out[0] = \"ab\"[a.n];", "is not 32 or 64 bits wide"},
    {"", "auto f = [] { return 1; };", "lambdas are not supported"},
    {"", "auto [p, n, x] = a;", "structured bindings are not supported"},
    {"", "goto end; end:;", "this statement is not supported"},
    {"", "while (uint n = a.n) {}", "a condition cannot declare a variable"},
    {"", "switch (uint64(a.n)) { default: break; }", "a switch in a shader takes a 32-bit value"},
    {"", "switch (a.n) { case 0: { case 1: break; } }", "a case label must stand directly inside its switch"},
    {"", "switch (a.n) { case 0 ... 3: break; }", "case ranges are not supported"},
    {"", "uint v[2] = {}; for (float f : v) {}", "a range loop in a shader takes a C array"},
    {"", "a.out[0] = __builtin_bit_cast(uint, a.x);", "use asuint(), asfloat() or Ptr::at_byte()"},
    {"", "a.out[0] = a.n ?: 1;", "this expression (BinaryConditionalOperator) is not supported"},
    {"", "a.n > 0 ? group_barrier() : void();", "?: needs a value"},
    {"", "uint n = 0; atomic_add(n, 1);", "an atomic's target must be in a buffer or in SL_SHARED memory"},
    {"", "static uint calls = 0; ++calls;", "'calls' is a global that may change"},
    {"uint total;", "a.out[0] = total;", "'total' is a global that may change"},
    {"constexpr uint f(uint n) { return n > 0 ? f(n - 1) : 0; }", "f(a.n);", "shaders cannot recurse"},
    {"uint f(uint);", "f(a.n);", "'f' has no body that a shader can use"},
    {"void f(...) {}", "f(a.n);", "cannot call a function that takes '...'"},
    {"void f() {} constexpr auto g = f;", "g();", "shaders have no function pointers"},
    {"union U { uint n; float x; };", "U u;", "unions are not supported"},
    {"struct S : Args {};", "S s;", "'S' has a base class"},
    {"struct S { ~S() {} };", "S s;", "'S' is not trivially copyable"},
    {"struct S { uint n : 3; };", "S s;", "bit-fields are not supported"},
    {"struct S { mutable uint n; };", "S s;", "mutable members are not supported"},
    {"struct S { uint n; uint m = n; };", "S s{a.n};", "cannot use another member; write a constructor"},
    {"", "auto none = nullptr;", "is not supported in shaders; use scalars, vectors, structs and C arrays"},
    {"void f() try {} catch (...) {}", "f();", "this kind of function is not supported"},
    {"void f() {}", "(void)f;", "'f' cannot be used as a value"},
    {"struct S { uint n; constexpr S() {} }; const S kS;", "S s = kS;", "a global that may change"},
    {"", "bool2 b{true, false}; b = b + b;", "a vector of bools has only &, |, ^ and !"},
    {"shader::detail::Count one();", "a.out + one();", "a Ptr is moved by an integer"},
    // Layouts that differ.
    {"struct S { bool flags[4]; };", "a.out.at_byte<S>(0)->flags[0] = true;", "cannot hold a bool"},
    {"struct E {}; struct S { E e; uint n; };", "a.out.at_byte<S>(0)->n = 1;", "cannot hold an empty struct"},
    {"struct S { bool2 b; };", "a.out.at_byte<S>(0)->b.x = true;", "cannot hold a bool"},
    // References that the GPU would copy.
    {"void f(uint& p, uint& q) {}", "uint n = 0; f(n, n);", "two references in this call may name the same object"},
    {"void f(Args& p, const uint& q) {}", "Args b = a; f(b, b.n);", "two references in this call"},
    {"void f(uint& p, uint& q) {}", "uint v[2]; uint& r = v[a.n]; f(r, v[0]);", "two references in this call"},
    {"uint& f(uint& n) { ++n; return n; }", "uint n = 0; f(n) = 1;", "this would change only a copy"},
    {"", "uint p = 0, q = 0; (a.n > 0 ? p : q) = 1;", "this would change only a copy"},
    {"", "uint p = 0, q = 0; uint& r = a.n > 0 ? p : q;", "this reference would be a copy"},
    // Orders of evaluation that differ.
    {"void f(uint, uint) {}", "uint n = 0; f(n++, n);", "one operand changes a variable that another uses"},
    {"uint next(uint& n) { return ++n; }", "uint n = 0; a.out[0] = next(n) - next(n);", "one operand changes"},
    {"", "a.out[0] = atomic_add(a.out[1], 1) - atomic_add(a.out[1], 2);", "one operand writes to a buffer"},
    {"", "a.out[0] = a.out[1] - atomic_add(a.out[1], 2);", "one operand writes to a buffer"},
    {"", "a.out[0] = max(a.out[1], atomic_add(a.out[1], 2));", "one operand writes to a buffer"},
    {"uint get(Ptr<uint> p) { return *p; } uint put(Ptr<uint> p) { *p = 1; return 0; }",
     "a.out[1] = get(a.out) + put(a.out);", "one operand writes to a buffer"},
    {"float put(RWTexture2D<float> t) { t.store({}, 1.0f); return 0; }",
     "RWTexture2D<float> t{a.n}; float x = t.load({}) + put(t);", "one operand writes to a buffer or texture"},
    {"SL_SHARED uint s; uint get() { return s; } uint put() { return ++s; }", "a.out[0] = get() + put();",
     "one operand changes a variable"},
    {"", "uint n = 0; a.out[n] = ++n;", "one operand changes"},
    {"", "int v[2] = {}, n = 0; v[n++] %= 2;", "the target of this %= has a side effect"},
    {"uint take(Ptr<uint> p) { return atomic_add(*p, 1); }", "a.out[take(a.out)] *= a.x;", "this *= has a side effect"},
};

const Case kEntryPoints[] = {
    {"SL_COMPUTE(1, 1, 1) void f(Args) {}", "", "an entry point has the form 'void name(const Args&)'"},
    {"SL_COMPUTE(1, 1, 1) static void f(const Args&) {}", "", "an entry point cannot be static"},
    {"template <int> SL_COMPUTE(1, 1, 1) void f(const Args&) {}", "", "an entry point cannot be a template"},
    {"SL_COMPUTE(64, 32, 1) void f(const Args&) {}", "", "a group has from 1 to 1024 invocations"},
    {"SL_COMPUTE(0, 1, 1) void f(const Args&) {}", "", "a group has from 1 to 1024 invocations"},
    {"struct S { uint n[33]; }; SL_COMPUTE(1, 1, 1) void f(const S&) {}", "",
     "the arguments take 132 bytes, but push constants hold 128"},
    {"struct S { bool b; }; SL_COMPUTE(1, 1, 1) void f(const S&) {}", "", "cannot hold a bool"},
    {"uint keep(const Args&) { return 1; } SL_RAY_GENERATION(keep) void f(const Args&) {}", "",
     "a filter has the form 'bool name(const Args&)'"},
    {"", "trace_any({0}, {float3(0.0f), float3(1.0f), 1.0f});", "a compute shader cannot trace rays"},
    {"bool keep(const Args&) { return trace_any({0}, {float3(0.0f), float3(1.0f), 1.0f}).distance < 0.0f; } "
     "SL_RAY_GENERATION(keep) void f(const Args&) {}",
     "", "a filter cannot trace rays"},
    {"bool keep(const Args&) { return true; } SL_RAY_GENERATION(keep) void f(const Args&) { thread_id(); }", "",
     "a shader that traces rays has no group"},
};

const Case kResources[] = {
    {"struct S; SL_COMPUTE(1, 1, 1) void f(const S&) {}", "", "'S' is not defined"},
    {"SL_COMPUTE(1, 1, 1) void f(Texture2D<float> t) { Texture2D<float> both[2] = {t, t}; }", "",
     "a bound resource can only be used or passed"},
    {"struct S { Buffer<uint> b; }; SL_COMPUTE(1, 1, 1) void f(const S&) {}", "", "can only be a parameter"},
    {"SL_COMPUTE(1, 1, 1) void f(ConstantBuffer<float>) {}", "", "a ConstantBuffer holds a struct with members"},
    {"struct S { float x; uint64 y; }; SL_COMPUTE(1, 1, 1) void f(ConstantBuffer<S>, Buffer<S>) {}", "",
     "has gaps in C++ and is in a ConstantBuffer too"},
    {"using S = Sampler; SL_COMPUTE(1, 1, 1) void f(S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S) {}", "",
     "binds at most 16 resources"},
    {"struct S { half h; }; SL_COMPUTE(1, 1, 1) void f(const S&) {}", "", "must fill whole 32-bit words"},
    {"bool keep(const Args&) { return true; } SL_RAY_GENERATION(keep) void f(const Args&, Sampler) {}", "",
     "takes only 'const Args&'"},
    {"void g(const Args&) {} SL_REPLACES(g, true) void f(const Args&) {}", "",
     "only an SL_COMPUTE shader can be replaced"},
    {"SL_VERTEX float2 f() { return {}; }", "", "a vertex shader returns its position"},
    {"struct S { float3 position; }; SL_VERTEX S f() { return {}; }", "",
     "the position is a float4, and the depth a float"},
    {"struct S { float3x3 m; }; SL_VERTEX float4 f(S) { return {}; }", "", "32-bit scalars and vectors"},
    {"struct S { float a, b, c, d, e, f, g, h, i; }; SL_FRAGMENT S f() { return {}; }", "",
     "at most 16 streams, 16 varyings and 8 targets"},
    {"SL_FRAGMENT void f() { group_barrier(); }", "", "a vertex or fragment shader has no group"},
    {"SL_FRAGMENT void f() { launch_id(); }", "", "a draw cannot trace rays"},
    {"", "vertex_id();", "only a vertex shader has a vertex and an instance"},
    {"", "fwidth(a.x);", "only a fragment shader has derivatives"},
};

/// Clang finds these itself, and then nothing is translated.
const Case kUndefined[] = {
    {"", "uint n; a.out[0] = n;", "is uninitialized when used here"},
    {"", "uint v[2] = {}; a.out[0] = v[2];", "array index 2 is past the end"},
    {"", "a.out[0] = a.n / 0;", "division by zero is undefined"},
    {"", "a.out[0] = a.n << 32;", "shift count >= width of type"},
    {"", "a.out[0] = a.n << -1;", "shift count is negative"},
    {"uint f(uint n) { if (n > 0) return 1; }", "f(a.n);", "does not return a value"},
};

class Refusal : public Shaderc {
protected:
    /// One run for all, with a case on each line.
    void expect_refused(std::span<const Case> cases) const {
        std::string source;
        for (int line = 1; const Case& each : cases) {
            source += "namespace line" + std::to_string(line++) + " { " + each.declarations;
            source +=
                each.body.empty() ? " }\n" : " SL_COMPUTE(1, 1, 1) void entry(const Args& a) { " + each.body + " } }\n";
        }
        write_shader(source);
        const auto [status, out, errors] = run("shader.cpp --emit cpp -o out");
        EXPECT_EQ(status, 1);
        EXPECT_EQ(read("out"), "");
        for (int line = 1; const Case& each : cases) {
            const std::size_t start = ("\n" + errors).find("\nshader.cpp:" + std::to_string(line++) + ":");
            const std::string reported =
                start == std::string::npos ? "" : errors.substr(start, errors.find('\n', start) - start);
            EXPECT_TRUE(reported.contains(": error: ") && reported.contains(each.message))
                << each.declarations << each.body << "\ngave: " << reported;
        }
    }
};

TEST_F(Refusal, NamesTheLineAndTheCause) { expect_refused(kCases); }

TEST_F(Refusal, ChecksEntryPoints) { expect_refused(kEntryPoints); }

TEST_F(Refusal, ChecksResourcesAndStages) { expect_refused(kResources); }

TEST_F(Refusal, IncludesWhatIsUndefined) { expect_refused(kUndefined); }

TEST_F(Refusal, ShowsTheCallsThatLedThere) {
    write_shader("float halve(float x) { return x * 0.5; }\nSL_COMPUTE(1, 1, 1) void f(const Args& a) { halve(a.x); }");
    const std::string errors = run("shader.cpp -o out").error;
    EXPECT_TRUE(errors.starts_with("shader.cpp:1:")) << errors;
    EXPECT_TRUE(errors.contains("shader.cpp:2:45: note: called from here")) << errors;
}

}  // namespace
}  // namespace sprawl::test
