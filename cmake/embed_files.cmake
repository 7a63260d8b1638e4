# cmake -Dfolder=FOLDER -Doutput=FILE -P embed_files.cmake: writes the name and text of each file, as a list for C++.
file(GLOB_RECURSE names RELATIVE "${folder}" "${folder}/*")
foreach(name IN LISTS names)
  file(READ "${folder}/${name}" text)
  string(APPEND entries "{\"${name}\", R\"file(${text})file\"},\n")
endforeach()
file(WRITE "${output}" "${entries}")
