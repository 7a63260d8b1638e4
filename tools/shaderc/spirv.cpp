#include "spirv.h"

#include "layout_check.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <spirv-tools/libspirv.hpp>

#include <stdexcept>

namespace sprawl::shaderc {
namespace {

std::vector<std::uint32_t> run_glslang(const Entry& entry) {
    constexpr int kGlslVersion = 460;
    constexpr int kVulkanDialect = 100;
    constexpr auto kRules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
    [[maybe_unused]] static const bool is_initialised = glslang::InitializeProcess();

    constexpr std::array kLanguageByStage{EShLangCompute, EShLangRayGen, EShLangMiss,    EShLangClosestHit,
                                          EShLangAnyHit,  EShLangVertex, EShLangFragment};
    const EShLanguage language = kLanguageByStage[std::to_underlying(entry.stage)];
    glslang::TShader shader{language};
    const char* source = entry.glsl.c_str();
    shader.setStrings(&source, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, kVulkanDialect);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_2);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_5);
    glslang::TProgram program;
    program.addShader(&shader);
    if (!shader.parse(GetDefaultResources(), kGlslVersion, false, kRules) || !program.link(kRules)) {
        throw std::runtime_error{"glslang refused " + entry.name + ":\n" + shader.getInfoLog() + program.getInfoLog()};
    }

    std::vector<std::uint32_t> words;
    glslang::GlslangToSpv(*program.getIntermediate(language), words);
    return words;
}

void validate(const Entry& entry) {
    std::string messages;
    spvtools::SpirvTools tools{SPV_ENV_VULKAN_1_3};
    tools.SetMessageConsumer(
        [&](spv_message_level_t, const char*, const spv_position_t&, const char* message) { messages += message; });
    spvtools::ValidatorOptions options;
    options.SetScalarBlockLayout(true);
    options.SetFriendlyNames(false);
    if (!tools.Validate(entry.spirv.data(), entry.spirv.size(), options)) {
        throw std::runtime_error{"the SPIR-V of " + entry.name + " is not valid: " + messages};
    }
}

}  // namespace

void warm_up_glslang() { run_glslang({.glsl = "#version 460\nvoid main() {}\n"}); }

void compile_to_spirv(Entry& entry) {
    for (Entry& stage : entry.ray_stages) compile_to_spirv(stage);
    entry.spirv = run_glslang(entry);
    validate(entry);
    if (const auto difference = find_layout_difference(entry.spirv, entry.layouts, entry.constant_blocks)) {
        throw std::runtime_error{"in " + entry.name + ", " + *difference};
    }
}

}  // namespace sprawl::shaderc
