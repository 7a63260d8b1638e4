# The toolchain and libraries that ./run installs into .env/.
name: sprawl
channels: [conda-forge]
dependencies:
  # Clang's C++ API changes between major versions, and clangdev 22 does not solve beside lavapipe 26.
  - clangxx=21.1
  - clangdev=21.1
  - llvmdev=21.1
  - clang-tools=21.1
  - compiler-rt=21.1
  - lld=22.1
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - shellcheck=0.11
  # Graphics
  - libvulkan-loader=1.4.341
  - libvulkan-headers=1.4.341
  - vulkan-validation-layers=1.4.341
  - vulkan-memory-allocator=3.3
  - mesa-lavapipe=26.1
  - glslang=16.6
  - spirv-tools=2026.4
  - sdl3=3.4
  # Engine
  - libboost-devel=1.91
  - libhwy=1.4
  - liburing=2.14
  - zstd=1.5
  - xxhash=0.8
  - meshoptimizer=1.0
  # Tools
  - draco=1.5
  - geos=3.14
  - geographiclib-cpp=2.7
  - expat=2.8
  - zlib=1.3
  - bzip2=1.0
  - cli11=2.7
  - tomlplusplus=3.3
  - nlohmann_json=3.12
  # Tests, references and benchmark peers
  - gtest=1.17
  - rapidcheck=2023.4.13
  - embree=4.4
  - mimalloc=3.4
  - tbb-devel=2023.1
  - taskflow=4.0
