foreach(name bootstrap commands rules)
  add_test(NAME scripts.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh" "${PROJECT_SOURCE_DIR}")
  set_tests_properties(scripts.${name} PROPERTIES LABELS scripts TIMEOUT 120)
endforeach()

# The projects that these build have no sanitizers.
if(NOT SPRAWL_SANITIZERS)
  foreach(name sdk fetch tutorial)
    add_test(NAME scripts.${name}
      COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
    set_tests_properties(scripts.${name} PROPERTIES LABELS scripts TIMEOUT 900 SKIP_RETURN_CODE 77)
  endforeach()
  set_tests_properties(scripts.tutorial PROPERTIES COST 100)  # A long one starts early, so that it does not end alone.
  add_dependencies(sprawl_tests sprawl_sdk)
endif()

add_test(NAME scripts.gdb
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/gdb_test.sh" "${PROJECT_SOURCE_DIR}" $<TARGET_FILE:test_cpu_shaders>)
set_tests_properties(scripts.gdb PROPERTIES LABELS scripts TIMEOUT 120 SKIP_RETURN_CODE 77)

add_test(NAME scripts.shards
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/shards_test.sh" "${PROJECT_SOURCE_DIR}" $<TARGET_FILE:sprawl>)
set_tests_properties(scripts.shards PROPERTIES LABELS scripts TIMEOUT 300 SKIP_RETURN_CODE 77)
