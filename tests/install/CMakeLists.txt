# A user's project, built against the installed package by test_install.py.
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)
find_package(coterie 0.1 REQUIRED)
add_executable(released released.cpp)
target_link_libraries(released PRIVATE coterie::coterie)
add_executable(outside outside.cpp)
target_link_libraries(outside PRIVATE coterie::coterie)
