# sprawl_add_shaders(TARGET [CHECK_ARRAYS] file_shader.h... [PRECOMPILE <header>...])
# Translates the entry points of each header, and embeds their SPIR-V in TARGET, which must use Sprawl::shader. The
# translator gets TARGET's include folders and definitions. Call it once, in the folder that makes TARGET.
# <sprawl/shader/program.h> says what it defines, and <programs_of_TARGET.h> declares the list of them.
# CHECK_ARRAYS makes TARGET report an index outside a C array when it runs a shader on the CPU.
# PRECOMPILE names headers that most of the files include and that seldom change, so that they are read once.
function(sprawl_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CHECK_ARRAYS" "" "PRECOMPILE")
  if(arg_CHECK_ARRAYS)
    target_compile_options(${target} PRIVATE -fsanitize=array-bounds)
  endif()
  string(MAKE_C_IDENTIFIER "${target}" target_name)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target_name}_shaders")
  set(includes "$<REMOVE_DUPLICATES:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(flags "-I$<JOIN:${includes},$<SEMICOLON>-I>" "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},$<SEMICOLON>-D>>")
  set(CMAKE_ADD_CUSTOM_COMMAND_DEPENDS_EXPLICIT_ONLY ON)

  set(pch "${folder}/language.pch")
  list(PREPEND arg_PRECOMPILE <sprawl/shader/language.h>)
  list(JOIN arg_PRECOMPILE "\n#include " common)
  file(CONFIGURE OUTPUT "${folder}/language.h" CONTENT "#include ${common}\n")
  add_custom_command(OUTPUT "${pch}"
    COMMAND Sprawl::shaderc "${folder}/language.h" --emit pch -o "${pch}" --depfile "${pch}.d" "${flags}"
    DEPENDS Sprawl::shaderc DEPFILE "${pch}.d" COMMAND_EXPAND_LISTS VERBATIM
    COMMENT "Precompiling the shader language for ${target}")

  set(declarations "")
  set(lists "")
  foreach(header IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH header NORMALIZE)
    cmake_path(IS_PREFIX CMAKE_CURRENT_BINARY_DIR "${header}" is_generated)
    if(is_generated)
      cmake_path(RELATIVE_PATH header BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE short_name)
    else()
      cmake_path(RELATIVE_PATH header OUTPUT_VARIABLE short_name)
    endif()
    string(MAKE_C_IDENTIFIER "${short_name}" name)
    set(source "${folder}/${name}.cpp")
    set(list_name "programs_in_${target_name}_${name}")
    add_custom_command(OUTPUT "${source}"
      COMMAND Sprawl::shaderc "${header}" --emit cpp -o "${source}" --list-name ${list_name}
        --pch "${pch}" --depfile "${source}.d" "${flags}"
      DEPENDS Sprawl::shaderc "${header}" "${pch}" DEPFILE "${source}.d" COMMAND_EXPAND_LISTS VERBATIM
      COMMENT "Translating ${short_name}")
    # For <sprawl/reload/shader_reloader.h>: a version, the file that lists what was read, and the command.
    file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/shaders/${list_name}" CONTENT
      "$<JOIN:sprawl-recipe 1;${source}.d;$<TARGET_FILE:Sprawl::shaderc>;${header};--pch;${pch};${flags},\n>\n")
    target_sources(${target} PRIVATE "${source}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP shaders)
    string(APPEND declarations "ProgramList ${list_name}();\n")
    string(APPEND lists "${list_name}(), ")
  endforeach()

  file(CONFIGURE OUTPUT "${folder}/include/programs_of_${target_name}.h" CONTENT [[
#pragma once

#include <sprawl/shader/program.h>

namespace sprawl::shader {
ProgramList programs_of_${target_name}();
}
]])
  target_include_directories(${target} PRIVATE "${folder}/include")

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
