// What typed constants and C++ shaders cost over doing without.

#include "support/comparison.h"
#include "support/process.h"

#include <sprawl/math/matrix.h>
#include <sprawl/shader/constants.h>

namespace sprawl::bench {
namespace {

struct Lamp {
    float3 colour;
    float range;
};

struct Object {
    float4x4 to_world;
    float3 tint;
    float roughness;
    float2 scroll;
    uint flags;
    Lamp lamps[4];
};

constexpr uint kObjects = 128, kFrames = 4000;

/// Sets five things in each object in each frame. `set(object, frame, amount)` does it once.
template <class Holder>
std::uint64_t set_all(std::vector<Holder>& objects, const auto& set, const auto& get) {
    for (uint frame = 0; frame < kFrames; ++frame) {
        for (uint index = 0; index < kObjects; ++index) set(objects[index], frame + index, float(frame + index));
        asm volatile("" : : "r"(objects.data()) : "memory");
    }
    const Object last = get(objects.back());
    return std::uint64_t(last.to_world.columns[3].x + last.tint.z + last.roughness + last.lamps[2].colour.y) +
           last.flags;
}

float4x4 moved(float amount) {
    float4x4 matrix = float4x4::identity();
    matrix.columns[3] = {amount, 0, amount, 1};
    return matrix;
}

void compare_setters(Comparisons& comparisons) {
    std::vector<shader::Constants<Object>> typed(kObjects);
    std::vector<Object> plain(kObjects);
    const auto set_typed = [](shader::Constants<Object>& object, uint number, float amount) {
        object.set<&Object::to_world>(moved(amount));
        object.set<&Object::tint>(float3(amount));
        object.set<&Object::roughness>(amount);
        object.set<&Object::flags>(number);
        object.at<&Object::lamps>()[number % 4].set<&Lamp::colour>(float3(amount));
    };
    const auto set_plain = [](Object& object, uint number, float amount) {
        object.to_world = moved(amount);
        object.tint = float3(amount);
        object.roughness = amount;
        object.flags = number;
        object.lamps[number % 4].colour = float3(amount);
    };
    comparisons.compare("constants_set", std::size_t{kObjects} * kFrames,
                        [&] { return set_all(typed, set_typed, [](const auto& object) { return object.get(); }); },
                        {{"plain", [&] { return set_all(plain, set_plain, std::identity{}); }}});
}

void run(const std::vector<std::string>& command) {
    const test::ProcessResult result = test::Process{command}.wait();
    if (result.status != 0) throw std::runtime_error{result.out + result.error};
}

/// The build's own command for one of the renderer's headers.
std::vector<std::string> translator_for(const std::string& header) {
    std::ifstream recipe{RECIPES "/programs_in_sprawl_render_" + header};
    std::vector<std::string> words;
    for (std::string line; std::getline(recipe, line);) {
        if (!line.empty()) words.push_back(line);
    }
    if (words.size() < 3) throw std::runtime_error{"the build has no recipe for " + header};
    return {words.begin() + 2, words.end()};
}

/// A small, a middling and the largest shader. Each side is a process that goes from a file to a file of SPIR-V.
void compare_builds(Comparisons& comparisons) {
    const test::TemporaryFolder folder;
    const std::string spirv = folder / "out.spv";
    std::vector<std::vector<std::string>> ours, theirs;
    for (const auto& [header, entry] : {std::pair{"detail_post_taa_shader_h", "blend_history"},
                                        {"detail_reflections_trace_shader_h", "trace_rays"},
                                        {"detail_materials_resolve_shader_h", "resolve_materials"}}) {
        const std::string glsl = folder / (std::string{entry} + ".comp");
        std::vector<std::string> command = translator_for(header);
        command.append_range(std::vector<std::string>{"--entry", entry, "-o", spirv});
        ours.push_back(command);
        command.back() = glsl;
        command.emplace_back("--emit=glsl");
        run(command);
        theirs.push_back({GLSLANG, "--target-env", "vulkan1.2", glsl, "-o", spirv});
    }
    const auto run_all = [&](const std::vector<std::vector<std::string>>& commands) {
        std::uint64_t bytes = 0;
        for (const std::vector<std::string>& command : commands) {
            run(command);
            bytes += std::filesystem::file_size(spirv);
        }
        return bytes;
    };
    comparisons.compare("shader_build", ours.size(), [&] { return run_all(ours); },
                        {{"glslang", [&] { return run_all(theirs); }}});
}

}  // namespace
}  // namespace sprawl::bench

int main(int argc, char** argv) {
    sprawl::bench::Comparisons comparisons{argc > 1 ? argv[1] : ""};
    sprawl::bench::compare_setters(comparisons);
    sprawl::bench::compare_builds(comparisons);
    comparisons.print_json();
}
