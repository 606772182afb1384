# Finds xxHash's header, which not every system packages for CMake.
find_path(xxHashHeader_INCLUDE_DIR xxhash.h CMAKE_FIND_ROOT_PATH_BOTH)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(xxHashHeader REQUIRED_VARS xxHashHeader_INCLUDE_DIR)
