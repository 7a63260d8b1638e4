# Makes PROGRAM look for its libraries in the lib/ beside its bin/, and nowhere in the toolchain.
file(RPATH_SET FILE "${PROGRAM}" NEW_RPATH "$ORIGIN/../lib")
