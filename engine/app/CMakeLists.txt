find_package(SDL3 CONFIG REQUIRED)
sprawl_module(USES math core memory trace jobs format resource scene gpu graph render ui ui_gpu world effects
  frame reflect physics animation entity collision cast ai PRIVATE SDL3::SDL3)
