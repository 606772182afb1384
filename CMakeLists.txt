# For add_subdirectory() and FetchContent, which get clfold::clfold. SConstruct has the tests and the installation.
cmake_minimum_required(VERSION 3.16...3.31)
file(STRINGS VERSION.txt version)
project(clfold VERSION ${version} LANGUAGES C CXX)

option(CLFOLD_SHARED "Build clfold as a shared library" ${BUILD_SHARED_LIBS})
option(CLFOLD_BUILD_TOOL "Build the clfold tool too" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/scripts/package)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
# These are only headers, so a cross build may take the host's.
find_package(OpenCLBindings REQUIRED)
find_package(xxHashHeader REQUIRED)
if(NOT TARGET nlohmann_json::nlohmann_json)
    find_package(nlohmann_json REQUIRED CMAKE_FIND_ROOT_PATH_BOTH)
endif()

file(STRINGS src/library-folders folders)
list(TRANSFORM folders REPLACE "(.+)" "src/\\1/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS cl_kernels/*)
add_custom_command(OUTPUT embedded_kernels.cpp
    COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/embed_kernels.py ${PROJECT_SOURCE_DIR}/cl_kernels
        embedded_kernels.cpp
    DEPENDS scripts/embed_kernels.py ${kernels}
    VERBATIM)

# The tool uses what a shared library hides, so both are made from these.
add_library(clfold_objects OBJECT ${sources} ${PROJECT_BINARY_DIR}/embedded_kernels.cpp)
target_compile_features(clfold_objects PUBLIC cxx_std_17)
target_compile_definitions(clfold_objects PUBLIC CLFOLD_VERSION="${PROJECT_VERSION}")
target_include_directories(clfold_objects PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(clfold_objects SYSTEM PUBLIC ${OpenCLBindings_INCLUDE_DIR} ${xxHashHeader_INCLUDE_DIR})
target_link_libraries(clfold_objects PUBLIC OpenCL::OpenCL Threads::Threads nlohmann_json::nlohmann_json)
set_target_properties(clfold_objects PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

if(CLFOLD_SHARED)
    add_library(clfold SHARED $<TARGET_OBJECTS:clfold_objects>)
    target_link_options(clfold PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/scripts/package/exports.map)
    set_target_properties(clfold PROPERTIES VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
else()
    add_library(clfold STATIC $<TARGET_OBJECTS:clfold_objects>)
endif()
add_library(clfold::clfold ALIAS clfold)
target_link_libraries(clfold PUBLIC OpenCL::OpenCL Threads::Threads)
# An app sees the public headers, and no folder called src or tests.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/arm_compute ${PROJECT_BINARY_DIR}/include/arm_compute SYMBOLIC)
target_include_directories(clfold SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/include ${OpenCLBindings_INCLUDE_DIR})
get_directory_property(app PARENT_DIRECTORY)
if(app)
    get_directory_property(app_has_cxx DIRECTORY ${app} DEFINITION CMAKE_CXX_COMPILER_LOADED)
endif()
if(app_has_cxx)
    target_compile_features(clfold INTERFACE cxx_std_17)
elseif(NOT CLFOLD_SHARED)
    target_link_libraries(clfold INTERFACE ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
endif()

if(CLFOLD_BUILD_TOOL)
    find_package(CLI11 REQUIRED CMAKE_FIND_ROOT_PATH_BOTH)
    file(GLOB tool_sources CONFIGURE_DEPENDS src/tool/*.cpp tests/reference/*.cpp)
    add_executable(clfold_tool ${tool_sources})
    target_link_libraries(clfold_tool PRIVATE clfold_objects CLI11::CLI11)
    set_target_properties(clfold_tool PROPERTIES OUTPUT_NAME clfold)
endif()
