# cmake -Dfolder=FOLDER -Doutput=FILE -P embed_page.cmake: writes the definition of page_files().
file(GLOB_RECURSE names RELATIVE "${folder}" "${folder}/*")
foreach(name IN LISTS names)
  file(READ "${folder}/${name}" text)
  string(APPEND entries "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(WRITE "${output}" "#include <sprawl/editor/detail/page.h>
std::span<const sprawl::remote::PageFile> sprawl::editor::page_files() {
static const remote::PageFile files[] = {\n${entries}};
return files;
}\n")
