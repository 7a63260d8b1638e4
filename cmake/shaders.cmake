# sprawl_add_shaders(TARGET file_shader.h...)
# Translates the entry points of each header, and embeds their SPIR-V in TARGET, which must use Sprawl::shader.
# Call it once, in the folder that makes TARGET. <sprawl/shader/program.h> says what it defines.
function(sprawl_add_shaders target)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders")
  set(includes "-I$<JOIN:$<REMOVE_DUPLICATES:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>>,;-I>")

  set(pch "${folder}/language.pch")
  file(CONFIGURE OUTPUT "${folder}/language.h" CONTENT "#include <sprawl/shader/language.h>\n")
  add_custom_command(OUTPUT "${pch}"
    COMMAND sprawl-shaderc "${folder}/language.h" --emit pch -o "${pch}" --depfile "${pch}.d" "${includes}"
    DEPENDS sprawl-shaderc DEPFILE "${pch}.d" DEPENDS_EXPLICIT_ONLY COMMAND_EXPAND_LISTS VERBATIM
    COMMENT "Precompiling the shader language for ${target}")

  set(declarations "")
  set(lists "")
  foreach(header IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH header NORMALIZE)
    cmake_path(RELATIVE_PATH header OUTPUT_VARIABLE short_name)
    string(MAKE_C_IDENTIFIER "${short_name}" name)
    set(source "${folder}/${name}.cpp")
    set(list_name "programs_in_${target}_${name}")
    add_custom_command(OUTPUT "${source}"
      COMMAND sprawl-shaderc "${header}" --emit cpp -o "${source}" --list-name ${list_name}
        --pch "${pch}" --depfile "${source}.d" "${includes}"
      DEPENDS sprawl-shaderc "${header}" "${pch}" DEPFILE "${source}.d" DEPENDS_EXPLICIT_ONLY COMMAND_EXPAND_LISTS VERBATIM
      COMMENT "Translating ${short_name}")
    target_sources(${target} PRIVATE "${source}")
    string(APPEND declarations "ProgramList ${list_name}();\n")
    string(APPEND lists "${list_name}(), ")
  endforeach()

  string(MAKE_C_IDENTIFIER "${target}" target_name)
  file(CONFIGURE OUTPUT "${folder}/programs.cpp" CONTENT [[
#include <sprawl/shader/detail/joined_programs.h>

namespace sprawl::shader {
${declarations}
ProgramList programs_of_${target_name}() {
    static const detail::JoinedPrograms joined{${lists}};
    return joined.list();
}
}
]])
  target_sources(${target} PRIVATE "${folder}/programs.cpp")
endfunction()
