# A project of its own, since everything in it is built by Clang with the sanitizers. fuzz/run drives it.
cmake_minimum_required(VERSION 3.25)
project(coterie_fuzz LANGUAGES CXX)

set(CMAKE_BUILD_TYPE Fuzz)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined
                    -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)
add_subdirectory(.. coterie EXCLUDE_FROM_ALL)
set(CMAKE_CXX_STANDARD 20)

foreach(name table workbook schema model shard)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE coterie_io)
endforeach()

function(fuzz_format name signature)
  add_executable(${name} format.cpp)
  target_compile_definitions(${name} PRIVATE "FORMAT_SIGNATURE=\"${signature}\"")
  target_link_libraries(${name} PRIVATE coterie_io)
endfunction()

fuzz_format(arff "@relation")
fuzz_format(sodas "assofile")
fuzz_format(spss "FL2")
fuzz_format(stata "stata_dta")
