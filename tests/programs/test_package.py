"""The installed tree, after it has been moved, and the manual's code."""

import re

import pytest
from commands import shell

CMAKE_PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(user C)
find_package(clfold 0.1 REQUIRED)
foreach(kind clfold static)
    add_executable(with_${kind} batched_asum.c)
    target_link_libraries(with_${kind} clfold::${kind})
endforeach()
"""


@pytest.fixture(scope="session")
def tree(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    shell(f"scons -Q install install_dir={folder}/first", root)
    return (folder / "first").rename(folder / "moved")


def build_and_run(tree, folder, compiler):
    command = f"{compiler} -Wall -Werror $(pkg-config --cflags --libs clfold) && ./a.out"
    return shell(command, folder, PKG_CONFIG_PATH=f"{tree}/lib/pkgconfig", LD_LIBRARY_PATH=f"{tree}/lib")


def test_an_acl_program_builds_through_pkg_config(tree, root, tmp_path):
    assert "channel 42" in build_and_run(tree, tmp_path, f"g++ -std=c++17 {root}/examples/acl_program.cpp")


def test_a_c_program_builds_through_cmake(tree, root, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(CMAKE_PROJECT)
    build = f"cp {root}/examples/batched_asum.c . && cmake -DCMAKE_PREFIX_PATH={tree} . && make"
    assert shell(f"{build} && ./with_clfold && ./with_static", tmp_path).count("the sums are 20 and 27") == 2


def test_only_public_symbols_are_exported(tree):
    assert re.search(r"libclfold\.so\.\d+\.\d+$", shell("objdump -p lib/libclfold.so | grep SONAME", tree))
    names = shell("nm -DC --defined-only --format=just-symbols lib/libclfold.so", tree).splitlines()
    assert "clfold_last_error" in names
    public = re.compile(r"((vtable|typeinfo|typeinfo name) for )?clfold(_|::(?!detail|routines))")
    assert [name for name in names if not public.match(name)] == []


def test_the_photograph_example(root):
    shell("build/bin/photograph examples/data/astronaut.npy", root)


def test_the_first_program_runs_as_it_is_printed(tree, root, tmp_path):
    page = (root / "docs/getting-started.md").read_text()
    (tmp_path / "first.cpp").write_text(re.search(r"^```cpp\n(.*?)^```", page, re.MULTILINE | re.DOTALL)[1])
    assert build_and_run(tree, tmp_path, "g++ -std=c++17 first.cpp").split() == ["6"]


def test_the_manual_s_samples_compile(tree, root, tmp_path):
    """Each becomes the body of a function that is given the tensors and the handles that samples may name."""
    pages = "".join(page.read_text() for page in [root / "README.md", *sorted((root / "docs").glob("*.md"))])
    samples = re.findall(r"^```(?:cpp|c)\n(.*?)^```", pages, re.MULTILINE | re.DOTALL)
    assert len(samples) >= 10
    headers = sorted(path.relative_to(tree / "include/clfold") for path in tree.rglob("*.h"))
    given = "CLTensor &input, CLTensor &output, CLTensor &scale, CLTensor &bias, CLTensor &mask, CLTensor &residual, "
    given += "cl_mem x, cl_mem y, cl_command_queue queue, cl::Buffer frame"
    source = "".join(f'#include "{header}"\n' for header in headers) + "using namespace clfold;\n"
    for number, sample in enumerate(sample for sample in samples if "int main()" not in sample):
        body = re.sub(r"^#include.*$", "", sample, flags=re.MULTILINE)
        source += f"void sample_{number}({given})\n{{\n{{\n{body}}}\n}}\n"
    (tmp_path / "samples.cpp").write_text(source + "int main() {}\n")
    build_and_run(tree, tmp_path, "g++ -std=c++17 samples.cpp -Wno-unused")
