cmake_minimum_required(VERSION 3.14)
project(user LANGUAGES NONE)
find_package(SPIRV-Headers REQUIRED)
message(STATUS "release <${SPIRV-Headers_RELEASE}>")
