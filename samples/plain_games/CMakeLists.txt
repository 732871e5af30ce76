cmake_minimum_required(VERSION 3.22)
project(plain_games CXX)

find_package(gamesolve REQUIRED)

add_executable(plain_games main.cpp)
target_link_libraries(plain_games PRIVATE gamesolve::cli)
