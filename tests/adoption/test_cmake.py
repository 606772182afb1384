"""clfold as a part of an app's CMake project."""

from commands import shell

FETCHED = """
cmake_minimum_required(VERSION 3.16)
project(app C CXX)
include(FetchContent)
FetchContent_Declare(clfold GIT_REPOSITORY file://{root} GIT_TAG {commit})
FetchContent_MakeAvailable(clfold)
add_executable(in_cpp {root}/examples/acl_program.cpp)
add_executable(in_c {root}/examples/batched_asum.c)
target_link_libraries(in_cpp clfold::clfold)
target_link_libraries(in_c clfold::clfold)
"""
ADDED = """
cmake_minimum_required(VERSION 3.16)
project(app C)
add_subdirectory({root} clfold)
add_executable(in_c {root}/examples/batched_asum.c)
target_link_libraries(in_c clfold::clfold)
"""
TOOLCHAIN = """
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)
"""


def test_fetch_content_builds_only_the_library_with_the_app_s_toolchain(root, tmp_path):
    commit = shell("git rev-parse HEAD", root).strip()
    (tmp_path / "CMakeLists.txt").write_text(FETCHED.format(root=root, commit=commit))
    (tmp_path / "toolchain.cmake").write_text(TOOLCHAIN)
    printed = shell(
        "cmake -B out --toolchain toolchain.cmake && make -s -j2 -C out && out/in_cpp && out/in_c", tmp_path
    )
    assert "channel 42" in printed
    assert "the sums are 20 and 27" in printed
    assert "clang version" in shell("readelf -p .comment out/_deps/clfold-build/libclfold.a", tmp_path)
    assert not (tmp_path / "out/_deps/clfold-build/clfold").exists()


def test_add_subdirectory_takes_a_c_project_and_prefixed_options(root, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(ADDED.format(root=root))
    shell("cmake -B out -DCLFOLD_SHARED=ON -DCLFOLD_BUILD_TOOL=ON", tmp_path)
    assert "clfold_tool" in shell("make -C out help", tmp_path)
    assert "libclfold.so" in (tmp_path / "out/CMakeFiles/in_c.dir/link.txt").read_text()
    options = [line.split(":")[0] for line in shell("cmake -N -L out", tmp_path).splitlines() if ":BOOL=" in line]
    assert options == ["CLFOLD_BUILD_TOOL", "CLFOLD_SHARED"]
