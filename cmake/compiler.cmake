# Sprawl and the code that uses it need the Clang of its toolchain. The SDK has this file too.

# Chooses that compiler, unless the project already has one.
function(sprawl_offer_compiler toolchain)
  if(NOT CMAKE_CXX_COMPILER)
    set(CMAKE_CXX_COMPILER "${toolchain}/bin/clang++" CACHE FILEPATH "The C++ compiler")
  endif()
endfunction()

# sprawl_compiler_problem(result option...)
# Gives nothing if the project's compiler will do, and otherwise a message with a command that has those options.
function(sprawl_compiler_problem result)
  set(${result} "" PARENT_SCOPE)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 21)
    return()
  endif()
  set(command "")
  foreach(word IN ITEMS "${CMAKE_COMMAND}" --fresh -S "${CMAKE_SOURCE_DIR}" -B "${CMAKE_BINARY_DIR}"
                        -G "${CMAKE_GENERATOR}" LISTS ARGN)
    if(word MATCHES "[^-A-Za-z0-9_./=+]")
      string(REPLACE "'" "'\\''" word "${word}")
      set(word "'${word}'")
    endif()
    string(APPEND command " ${word}")
  endforeach()
  set(${result} "Sprawl needs Clang 21, and this project has ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. \
To use the one in Sprawl's toolchain, run this with any options of your own:\n ${command}\n" PARENT_SCOPE)
endfunction()
