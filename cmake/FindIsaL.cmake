# ISA-L has no CMake package. This makes the target IsaL::IsaL.
find_path(IsaL_INCLUDE_DIR isa-l.h)
find_library(IsaL_LIBRARY isal)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(IsaL REQUIRED_VARS IsaL_LIBRARY IsaL_INCLUDE_DIR)

if(IsaL_FOUND AND NOT TARGET IsaL::IsaL)
  add_library(IsaL::IsaL UNKNOWN IMPORTED)
  set_target_properties(IsaL::IsaL
                        PROPERTIES IMPORTED_LOCATION ${IsaL_LIBRARY}
                                   INTERFACE_INCLUDE_DIRECTORIES ${IsaL_INCLUDE_DIR})
endif()
