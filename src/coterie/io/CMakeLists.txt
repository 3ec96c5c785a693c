# Users' file formats. A target of its own, so that the library and the wheel need none of these dependencies.
find_package(ZLIB REQUIRED)
find_package(Iconv REQUIRED)
find_package(pugixml REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_library(READSTAT_LIBRARY readstat REQUIRED)
find_path(READSTAT_HEADERS readstat.h REQUIRED)
find_path(CSV_HEADERS csv.h REQUIRED)
find_path(ZIP_HEADERS zip.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(coterie_io STATIC ${sources})
target_include_directories(coterie_io SYSTEM PRIVATE ${CSV_HEADERS} ${ZIP_HEADERS} ${READSTAT_HEADERS})
target_link_libraries(coterie_io PUBLIC coterie PRIVATE ZLIB::ZLIB Iconv::Iconv pugixml::pugixml ${CSV_LIBRARY}
                                                        ${ZIP_LIBRARY} ${READSTAT_LIBRARY})
compile_by_folder(coterie_io)
