cmake_minimum_required(VERSION 3.22)
project(domineering CXX)

find_package(gamesolve REQUIRED)

add_executable(domineering main.cpp)
target_link_libraries(domineering PRIVATE gamesolve::cli)
