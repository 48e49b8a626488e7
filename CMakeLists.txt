cmake_minimum_required(VERSION 3.22)
# FindHDF5 needs the C language.
project(gamesweep VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "A parallel batch runner for game-solving experiments")

option(GAMESWEEP_TESTS "Build the tests" ON)
option(GAMESWEEP_NATIVE "Tune for this machine's processor; the program may not run on others" OFF)
option(GAMESWEEP_STATIC_HDF5 "Link HDF5 into the program, where there is a static library" ON)
option(GAMESWEEP_WERROR "Treat compiler warnings as errors" OFF)
set(GAMESWEEP_PYTHON AUTO CACHE STRING "Build the Python module: ON, OFF, or AUTO if it can be")
set(GAMESWEEP_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The Python module takes the core's objects. With hidden names, that costs the program nothing.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# An installed program still finds libraries outside the system's folders, such as conda's.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# That leaves out folders in the checkout, such as .conda.
file(TO_CMAKE_PATH "$ENV{CMAKE_PREFIX_PATH}" prefixes)
foreach(prefix IN LISTS CMAKE_PREFIX_PATH prefixes)
  cmake_path(IS_PREFIX PROJECT_SOURCE_DIR "${prefix}" NORMALIZE is_in_checkout)
  if(is_in_checkout)
    list(APPEND CMAKE_INSTALL_RPATH "${prefix}/lib")
  endif()
endforeach()
# Or else the built program's path gains an empty entry, which means the working folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

# Fused multiply-adds would make ratios differ between machines.
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-missing-field-initializers
                    -ffp-contract=off)
if(GAMESWEEP_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 gives these falsely, inside std::string and std::variant.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  # The compiler collects its garbage only past 512 MiB, which saves it time.
  add_compile_options(--param=ggc-min-heapsize=524288)
  if(GAMESWEEP_WERROR AND NOT GAMESWEEP_SANITIZE)
    set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
  else()
    # Precompiling loses the pragmas that silence these in the library, so a strict build does not.
    add_compile_options(-Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
  endif()
endif()
if(GAMESWEEP_NATIVE AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm")
  add_compile_options(-mcpu=native)
elseif(GAMESWEEP_NATIVE)
  add_compile_options(-march=native)
endif()
if(GAMESWEEP_SANITIZE)
  add_compile_options(-fsanitize=${GAMESWEEP_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${GAMESWEEP_SANITIZE})
endif()

include(GNUInstallDirs)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(GMP REQUIRED)
find_package(Lua54 REQUIRED)
find_package(Utf8proc REQUIRED)
find_package(XxHash REQUIRED)
find_package(Zstd REQUIRED)
find_package(IsaL REQUIRED)
find_package(TBB REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(ZLIB REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(tsl-robin-map REQUIRED)

include(cmake/Notices.cmake)
include(cmake/Sources.cmake)
include(cmake/StaticHdf5.cmake)

gamesweep_library(core core)
gamesweep_bindings(bindings)
target_sources(gamesweep_core PRIVATE ${bindings})
target_precompile_headers(gamesweep_core PRIVATE ${GAMESWEEP_COMMON_HEADERS})
gamesweep_embed_scripts()
target_include_directories(gamesweep_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(gamesweep_core SYSTEM PRIVATE ${GAMESWEEP_UNITS})
target_link_libraries(gamesweep_core PUBLIC fmt::fmt GMP::GMP tsl::robin_map Threads::Threads
                      PRIVATE Lua54::Lua54 Utf8proc::Utf8proc)
# Their loops are over a handful of slots, where vector code costs more to enter than it saves.
foreach(folder followers choice packed analysis)
  gamesweep_folder_options(core/sums/${folder} -fno-tree-vectorize)
endforeach()

# What every front end calls.
gamesweep_library(driver runners EXCEPT runners/cli runners/python)
target_link_libraries(gamesweep_driver PUBLIC gamesweep_core
                      PRIVATE tomlplusplus::tomlplusplus TBB::tbb XxHash::XxHash ZLIB::ZLIB
                              Zstd::Zstd IsaL::IsaL)
if(GAMESWEEP_STATIC_HDF5 AND HDF5_C_LIBRARIES)
  link_static_hdf5_if_possible(gamesweep_driver)
endif()
target_link_libraries(gamesweep_driver PRIVATE HDF5::HDF5)
# iconv is in the C library, but GNU libiconv's header hides that one wherever it is installed, as
# it is by conda. FindIconv misses this.
find_library(ICONV_LIBRARY iconv)
if(ICONV_LIBRARY)
  target_link_libraries(gamesweep_driver PRIVATE ${ICONV_LIBRARY})
endif()
target_precompile_headers(gamesweep_driver REUSE_FROM gamesweep_core)
target_compile_definitions(gamesweep_driver PUBLIC GAMESWEEP_VERSION="${PROJECT_VERSION}")

set(installed_configs ${CMAKE_INSTALL_DATADIR}/gamesweep/configs)
file(RELATIVE_PATH configs_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/gamesweep/configs)
gamesweep_library(cli runners/cli EXCEPT runners/cli/main.cpp)
target_link_libraries(gamesweep_cli PUBLIC gamesweep_driver)
target_precompile_headers(gamesweep_cli REUSE_FROM gamesweep_core)
target_compile_definitions(gamesweep_cli
                           PRIVATE GAMESWEEP_INSTALLED_CONFIGS="${configs_from_program}")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${PROJECT_BINARY_DIR}/configs SYMBOLIC)

# These run once a command, and optimising them in full takes longer than it could ever save.
foreach(folder cli cli/process cli/replay cli/scripts cli/slurm driver driver/planning driver/reuse)
  gamesweep_folder_options(runners/${folder} $<$<CONFIG:Release>:-O1>)
endforeach()

add_executable(gamesweep runners/cli/main.cpp)
target_link_libraries(gamesweep PRIVATE gamesweep_cli CLI11::CLI11)
# It only parses the command line, and CLI11 is slow to optimise.
target_compile_options(gamesweep PRIVATE $<$<CONFIG:Release>:-O1>)

# Only so that it is linted: scripts/bench builds it with its own flags.
add_executable(per_line EXCLUDE_FROM_ALL scripts/baseline/per_line.cpp)
target_compile_options(per_line PRIVATE -Wno-sign-conversion)

install(TARGETS gamesweep)
install(DIRECTORY configs/ DESTINATION ${installed_configs})
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# Every library, since even a shared one may leave its headers' code in the program.
gamesweep_notice(CLI11 CLI11::CLI11 CLI/CLI.hpp cli11)
gamesweep_notice(fmt fmt::fmt fmt/format.h fmt)
gamesweep_notice(GMP GMP::GMP gmpxx.h gmp)
gamesweep_notice(HDF5 HDF5::HDF5 hdf5.h hdf5)
gamesweep_notice(ISA-L IsaL::IsaL isa-l.h isa-l)
gamesweep_notice(Lua Lua54::Lua54 lua.hpp lua)
gamesweep_notice(oneTBB TBB::tbb oneapi/tbb.h tbb-devel)
gamesweep_notice(robin-map tsl::robin_map tsl/robin_map.h tsl_robin_map)
gamesweep_notice(tomlplusplus tomlplusplus::tomlplusplus toml++/toml.h tomlplusplus)
gamesweep_notice(utf8proc Utf8proc::Utf8proc utf8proc.h libutf8proc)
gamesweep_notice(xxHash XxHash::XxHash xxhash.h xxhash)
gamesweep_notice(zlib ZLIB::ZLIB zlib.h zlib)
gamesweep_notice(zstd Zstd::Zstd zstd.h zstd)

if(GAMESWEEP_PYTHON AND NOT GAMESWEEP_SANITIZE)
  include(cmake/PythonPackage.cmake)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gamesweep developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For reading results. pandas.read_hdf needs PyTables, which pandas itself does not require.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "python3-pandas, python3-tables, python3-h5py, python3-matplotlib")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
set(CPACK_STRIP_FILES ON)
include(CPack)

if(GAMESWEEP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
