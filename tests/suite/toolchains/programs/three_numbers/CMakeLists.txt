# Writes a package with CMake's stock version file for VERSION, as earlier trees installed it.
cmake_minimum_required(VERSION 3.14)
project(stock LANGUAGES NONE)
include(CMakePackageConfigHelpers)
file(WRITE "${PREFIX}/SPIRV-HeadersConfig.cmake" "")
write_basic_package_version_file("${PREFIX}/SPIRV-HeadersConfigVersion.cmake"
  VERSION "${VERSION}" COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
