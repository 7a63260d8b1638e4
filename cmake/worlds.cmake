# sprawl_add_world(TARGET INPUT [option...])
# Cooks INPUT into TARGET.world, beside the program TARGET, with those options of `sprawl cook`. Paths start at the current
# source folder. Every build runs the cook, since only its cache knows which files a world reads.
function(sprawl_add_world target input)
  add_custom_target(${target}_world
    COMMAND "${CMAKE_COMMAND}" -E make_directory "$<TARGET_FILE_DIR:${target}>"
    COMMAND Sprawl::sprawl cook "${input}" -o "$<TARGET_FILE_DIR:${target}>/${target}.world" --cache ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMENT "Cooking ${input}" VERBATIM)
  add_dependencies(${target} ${target}_world)
endfunction()
