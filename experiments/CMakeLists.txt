add_executable(default_scores default_scores.cpp)
target_link_libraries(default_scores PRIVATE coterie_io)
# It is built for fit_default.py, which asks for it by name, and with the benchmarks.
if(NOT COTERIE_BUILD_BENCHMARKS)
  set_target_properties(default_scores PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
