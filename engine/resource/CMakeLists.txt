find_library(SPRAWL_URING uring REQUIRED)
find_path(SPRAWL_URING_HEADERS liburing.h REQUIRED)
sprawl_module(USES core memory trace jobs format PRIVATE ${SPRAWL_URING})
target_include_directories(sprawl_resource SYSTEM PRIVATE ${SPRAWL_URING_HEADERS})
