# A project of its own, since everything in it is built by Clang with the sanitizers. fuzz/run drives it.
cmake_minimum_required(VERSION 3.25)
project(coterie_fuzz LANGUAGES CXX)

set(CMAKE_BUILD_TYPE Fuzz)
add_compile_options(-O2 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined
                    -fno-sanitize-recover=all)
# These checks of every pointer, and the tracing of every comparison of numbers, would take much of the time. ASan still
# sees a bad pointer when it is used, and comparisons of strings are still traced.
add_compile_options(-fno-sanitize=alignment,null,object-size,pointer-overflow,vptr
                    -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
add_link_options(-fsanitize=fuzzer,address,undefined)
add_subdirectory(.. coterie EXCLUDE_FROM_ALL)
set(CMAKE_CXX_STANDARD 20)

# The readers with only the code that they call, which builds in a fraction of the time of the whole library.
set(library ${coterie_SOURCE_DIR}/src/coterie)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${library}/base/*.cpp ${library}/data/*.cpp ${library}/parse/*.cpp
     ${library}/io/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(version|aggregate|generators).cpp$")
add_library(readers STATIC ${sources})
get_target_property(dependencies coterie_io LINK_LIBRARIES)
list(TRANSFORM dependencies REPLACE "^coterie$" coterie_headers)
find_package(ZLIB REQUIRED)
find_package(Iconv REQUIRED)
find_package(pugixml REQUIRED)
target_link_libraries(readers PUBLIC ${dependencies})
compile_by_folder(readers)

function(fuzz name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

function(fuzz_format name signature)
  fuzz(${name} format.cpp readers)
  target_compile_definitions(${name} PRIVATE "FORMAT_SIGNATURE=\"${signature}\"")
endfunction()

fuzz(table table.cpp readers)
fuzz(workbook workbook.cpp readers)
fuzz(schema schema.cpp readers)
fuzz_format(arff "@relation")
fuzz_format(mtx "%%MatrixMarket")
fuzz_format(sodas "assofile")
fuzz_format(spss "FL2")
fuzz_format(stata "stata_dta")
fuzz(model model.cpp coterie_io)
fuzz(shard shard.cpp coterie_io)
