# A parent that installs the headers before it enables a language.
cmake_minimum_required(VERSION 3.14)
project(parent LANGUAGES NONE)
set(SPIRV_HEADERS_ENABLE_INSTALL ON CACHE BOOL "")
add_subdirectory("${HEADERS}" headers)
enable_language(C)
include(GNUInstallDirs)
message(STATUS "libraries go to <${CMAKE_INSTALL_LIBDIR}>, release <${SPIRV-Headers_RELEASE}>")
