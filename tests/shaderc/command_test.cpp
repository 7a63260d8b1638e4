#include "layout_check.h"
#include "shaderc_fixture.h"

namespace sprawl::test {
namespace {

constexpr const char* kTwoEntries = R"(
    SL_COMPUTE(8, 4, 1) void fill(const Args& a) {
        SL_PRECISE float exact_sum = a.x * a.x + 1.0f;
        SL_UNROLL for (uint i = 0; i < 4; ++i) a.out[i] = uint(exact_sum);
    }
    SL_COMPUTE(1, 1, 1) void copy(const Args& a) { *a.out = *a.out.at_byte<const uint>(4); })";

TEST_F(Shaderc, WritesGlslThatKeepsNamesAndHints) {
    write_shader(kTwoEntries);
    ASSERT_EQ(run("shader.cpp --entry fill --emit glsl -o out").status, 0);
    for (const char* part : {"local_size_x = 8, local_size_y = 4", "precise float exact_sum_", "[[unroll]] for",
                             "#line 2 \"shader.cpp\""}) {
        EXPECT_TRUE(read("out").contains(part)) << part;
    }
    ASSERT_EQ(run("shader.cpp --entry copy --emit glsl -o out").status, 0);
    EXPECT_TRUE(read("out").contains("readonly buffer"));
    EXPECT_FALSE(read("out").contains("exact_sum"));
}

TEST_F(Shaderc, BoundShadersBecomeHlslThatKeepsNames) {
    if (Process{{"/usr/bin/env", "spirv-cross", "--help"}}.wait().status == 127)
        GTEST_SKIP() << "spirv-cross is not installed";
    const std::pair<std::string, std::vector<std::string>> entries[] = {
        {"scale_particles",
         {"[numthreads(4, 1, 1)]", "cbuffer", "factor", "RWTexture2D<", "InterlockedAdd", "SamplerState"}},
        {"place_vertex", {"SV_Position", "texcoord0", "SV_VertexID"}},
        {"shade_fragment", {"SV_Target1", "ddx_fine", "discard", "nointerpolation", "first_u"}}};
    for (const auto& [entry, parts] : entries) {
        const ProcessResult result =
            run("--emit hlsl -o - --entry " + entry, SOURCE_ROOT "/tests/shader/resources_shader.h");
        EXPECT_EQ(result.error, "");
        for (const std::string& part : parts) EXPECT_TRUE(result.out.contains(part)) << entry << " lacks " << part;
    }
    // glslang reads only an older HLSL, which has no typed loads from buffers.
    for (const auto& [entry, stage] : {std::pair{"place_vertex", "vert"}, {"shade_fragment", "frag"}}) {
        const TemporaryFolder folder;
        const std::string words = "--emit hlsl -o " + folder / "in" + " --entry " + entry;
        EXPECT_EQ(run(words, SOURCE_ROOT "/tests/shader/resources_shader.h").status, 0);
        const ProcessResult compiled =
            Process({"/usr/bin/env", "-C", folder.path(), "glslang", "-D", "-V", "-e", "main", "-S", stage, "in"})
                .wait();
        EXPECT_EQ(compiled.status, 0) << compiled.out;
    }
    write_shader(kTwoEntries);
    EXPECT_TRUE(
        run("shader.cpp --entry fill --emit hlsl -o out").error.contains("fill uses a Ptr or rays, which HLSL cannot"));
}

TEST_F(Shaderc, SaysWhatIsWrongAndKeepsTheOldOutput) {
    write_shader(kTwoEntries);
    ASSERT_EQ(run("shader.cpp --entry fill -o out").status, 0);
    const std::string old_output = read("out");
    const std::pair<const char*, const char*> failures[] = {
        {"shader.cpp -o out", "choose an entry point with --entry: fill copy"},
        {"shader.cpp --entry other -o out", "no entry point is named other"},
        {"missing.cpp -o out", "cannot read missing.cpp"},
        {"shader.cpp --entry fill -o missing/out", "cannot write 'missing/out'"},
    };
    for (const auto& [arguments, message] : failures) {
        const auto [status, out, errors] = run(arguments);
        EXPECT_EQ(status, 1) << arguments;
        EXPECT_TRUE(errors.contains(message)) << errors;
    }
    const std::string file = SOURCE_ROOT "/tests/shader/edited_shader.h";
    const ProcessResult full = Process({"/bin/sh", "-c", R"("$0" "$1" -o - >/dev/full)", SHADERC_PROGRAM, file}).wait();
    EXPECT_EQ(full.status, 1);
    EXPECT_TRUE(full.error.contains("cannot write 'standard output'")) << full.error;
    EXPECT_EQ(run("shader.cpp").status, 2);
    EXPECT_EQ(read("out"), old_output);
}

TEST_F(Shaderc, TheLayoutCheckFindsAMovedMemberAndAChangedStride) {
    write_shader(
        "struct S { uint n; float3 v[2]; Ptr<uint> out; }; SL_COMPUTE(1, 1, 1) void f(const S& s) { *s.out = s.n; }");
    ASSERT_EQ(run("shader.cpp -o out").status, 0);
    const std::string bytes = read("out");
    std::vector<std::uint32_t> spirv(bytes.size() / sizeof(std::uint32_t));
    std::memcpy(spirv.data(), bytes.data(), bytes.size());

    // The third member is padding.
    shaderc::Layouts layouts{{"S_t", {{.offset = 0}, {4, {12}}, {.offset = 28}, {.offset = 32}}},
                             {"PushConstants", {{}}},
                             {"Ptr_uint_t", {{}}}};
    EXPECT_EQ(shaderc::find_layout_difference(spirv, layouts), std::nullopt);
    layouts["S_t"][3].offset = 40;
    EXPECT_EQ(shaderc::find_layout_difference(spirv, layouts), "member 3 of S_t is at byte 32, but at 40 in C++");
    layouts["S_t"][1].array_strides = {16};
    EXPECT_EQ(shaderc::find_layout_difference(spirv, layouts), "member 1 of S_t has another stride than in C++");
}

}  // namespace
}  // namespace sprawl::test
