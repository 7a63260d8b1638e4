sprawl_module(USES game cook picture reload remote)
# None of this code is hot.
target_compile_options(sprawl_play PRIVATE -O1)
