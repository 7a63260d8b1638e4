sprawl_module(USES import remote)
# None of this code is hot.
target_compile_options(sprawl_editor PRIVATE -O1)
set_target_properties(sprawl_editor PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM sprawl_cli_pch)

sprawl_embed_files(sprawl_editor page)
