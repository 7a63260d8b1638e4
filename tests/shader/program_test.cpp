#include "memory_shader.h"

#include <sprawl/shader/program.h>

#include <gtest/gtest.h>

#include <algorithm>

namespace sprawl::shader {

ProgramList programs_of_test_shader();

namespace {

TEST(Program, DescribesItsEntryPoint) {
    constexpr std::uint32_t kSpirvMagic = 0x0723'0203;
    const Program& program = program_of<test::coordinates>();
    EXPECT_EQ(program.name, "coordinates");
    EXPECT_EQ(program.group_size, uint3(4, 2, 2));
    EXPECT_EQ(program.args_bytes, sizeof(test::Probe));
    EXPECT_EQ(program.spirv.front(), kSpirvMagic);
    static_assert(std::is_same_v<ArgsOf<test::coordinates>, test::Probe>);
}

TEST(Program, ATargetListsTheEntryPointsOfAllItsHeaders) {
    for (const std::string_view name : {"scalars", "coordinates", "templates"}) {
        EXPECT_EQ(std::ranges::count(programs_of_test_shader(), name, &Program::name), 1) << name;
    }
}

}  // namespace
}  // namespace sprawl::shader
