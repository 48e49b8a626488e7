find_package(GTest REQUIRED)
include(GoogleTest)

# gamesweep_tests(NAME LABEL LIBRARY FOLDER...) builds every source in the folders as one program.
function(gamesweep_tests name label library)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  if(NOT sources)
    return()
  endif()
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${library} GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE GAMESWEEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS ${label})
endfunction()

# Tests gain little from more, and compile in half the time.
add_compile_options($<$<CONFIG:Release>:-O1>)

gamesweep_tests(core_tests unit gamesweep_sums core/base core/cgt core/sums)
gamesweep_tests(game_tests unit gamesweep_catalog core/games core/solvers)
gamesweep_tests(conformance_tests unit "gamesweep_catalog;gamesweep_config" conformance)
gamesweep_tests(runner_tests unit gamesweep_cli runners)
