# The clients are in Python, and share no code with the server.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.py)
add_dependencies(sprawl_tests sprawl)
foreach(suite IN LISTS suites)
  add_test(NAME remote/${suite} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND sh -c "command -v python3 >/dev/null || exit 77; exec python3 -B ${suite}")
  set_tests_properties(remote/${suite} PROPERTIES
    ENVIRONMENT "SPRAWL_PROGRAM=${PROJECT_BINARY_DIR}/bin/sprawl" SKIP_RETURN_CODE 77 LABELS remote TIMEOUT 600)
endforeach()
