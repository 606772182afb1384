# Finds OpenCL's C++ bindings, which not every system packages for CMake.
find_path(OpenCLBindings_INCLUDE_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIR} CMAKE_FIND_ROOT_PATH_BOTH)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(OpenCLBindings REQUIRED_VARS OpenCLBindings_INCLUDE_DIR)
