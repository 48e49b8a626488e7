# How folders of sources become targets.
#
# Most of the time for a small file goes on the standard headers, and on templates that its
# neighbours need too. So the sources of one folder are compiled as one unit, and two files of a
# folder may not give different things the same private name.

set(GAMESWEEP_UNITS ${PROJECT_BINARY_DIR}/units)

# gamesweep_units(RESULT FOLDER... [EXCEPT PATH...]) writes a unit for each folder of sources, at
# any depth in those given. Paths are from the project's root.
function(gamesweep_units result)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" EXCEPT)
  set(patterns)
  foreach(folder IN LISTS given_UNPARSED_ARGUMENTS)
    list(APPEND patterns ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  endforeach()
  file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${patterns})
  foreach(path IN LISTS given_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "^${path}(/|$)")
  endforeach()

  list(TRANSFORM sources REPLACE "/[^/]+$" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)
  set(units)
  foreach(folder IN LISTS folders)
    set(members ${sources})
    list(FILTER members INCLUDE REGEX "^${folder}/[^/]+$")
    list(TRANSFORM members REPLACE ".+" "#include \"\\0\"\n")
    list(JOIN members "" text)
    file(CONFIGURE OUTPUT ${GAMESWEEP_UNITS}/${folder}.cpp CONTENT "${text}")
    list(APPEND units ${GAMESWEEP_UNITS}/${folder}.cpp)
  endforeach()
  set(${result} ${units} PARENT_SCOPE)
endfunction()

# gamesweep_bindings(RESULT) writes, for each game's listing, the unit that makes every solver for
# it. The game's own sources stay out of it, or the searches would inline them whole.
function(gamesweep_bindings result)
  file(GLOB listings RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
       ${PROJECT_SOURCE_DIR}/core/games/*/listing.hpp)
  set(units)
  foreach(listing IN LISTS listings)
    file(STRINGS ${PROJECT_SOURCE_DIR}/${listing} heading REGEX "^struct " LIMIT_COUNT 1)
    string(REGEX REPLACE "^struct ([A-Za-z0-9]+).*" "\\1" name "${heading}")
    file(CONFIGURE OUTPUT ${GAMESWEEP_UNITS}/bindings/${name}.cpp CONTENT [[
#include "${listing}"
#include "core/catalog/bound/entry.hpp"
template gamesweep::GameEntry gamesweep::entry_of<gamesweep::listings::${name}>();
]])
    list(APPEND units ${GAMESWEEP_UNITS}/bindings/${name}.cpp)
  endforeach()
  set(${result} ${units} PARENT_SCOPE)
endfunction()

# gamesweep_embed_scripts() writes embedded/scripts.hpp beside the units, with the text of each
# script that we ship. Some games of MCGS's files are played by those.
function(gamesweep_embed_scripts)
  file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/games/*.lua)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
  set(cases "")
  foreach(script IN LISTS scripts)
    cmake_path(GET script FILENAME name)
    file(READ ${script} text)
    string(APPEND cases "  if (file == \"${name}\") return R\"lua(${text})lua\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${GAMESWEEP_UNITS}/embedded/scripts.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace gamesweep::embedded {
inline std::string_view script(std::string_view file) {
@cases@  return {};
}
}
]])
endfunction()

# gamesweep_library(NAME FOLDER... [EXCEPT PATH...]) makes the library gamesweep_NAME.
function(gamesweep_library name)
  gamesweep_units(units ${ARGN})
  add_library(gamesweep_${name} STATIC ${units})
endfunction()

# gamesweep_folder_options(FOLDER OPTION...) gives the compiler more options for one folder.
function(gamesweep_folder_options folder)
  set_property(SOURCE ${GAMESWEEP_UNITS}/${folder}.cpp APPEND PROPERTY COMPILE_OPTIONS ${ARGN})
endfunction()

# What nearly every unit includes, to be compiled once.
set(GAMESWEEP_COMMON_HEADERS <algorithm> <array> <atomic> <cmath> <deque> <filesystem> <functional>
    <map> <memory> <mutex> <optional> <set> <span> <string> <variant> <vector> <fmt/format.h>
    <tsl/robin_map.h>)
