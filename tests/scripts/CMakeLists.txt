foreach(name bootstrap commands rules)
  add_test(NAME scripts.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh" "${PROJECT_SOURCE_DIR}")
  set_tests_properties(scripts.${name} PROPERTIES LABELS scripts TIMEOUT 120)
endforeach()
