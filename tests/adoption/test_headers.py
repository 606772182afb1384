"""The public headers, beside those that an app already has."""

import re

import pytest
from commands import shell

OURS = '#include "arm_compute/runtime/CL/CLFunctions.h"\n#include "arm_compute/clfold.h"\n'
OLD_BINDINGS = "#define CL_HPP_TARGET_OPENCL_VERSION 120\n#define CL_HPP_MINIMUM_OPENCL_VERSION 120\n"
NEW_BINDINGS = "#define CL_HPP_TARGET_OPENCL_VERSION 300\n#define CL_HPP_ENABLE_EXCEPTIONS\n"
THEIRS = "#include <CL/opencl.hpp>\n#include <half/half.hpp>\n"
PROGRAM = """
using namespace arm_compute;
static_assert(std::is_same_v<half, half_float::half>);
int main()
{
    CLScheduler::get().default_init();
    CLTensor x, y;
    x.allocator()->init(TensorInfo(TensorShape(100), 1, DataType::F16));
    CLReductionOperation sum;
    sum.configure(&x, &y, 0, ReductionOperation::SUM);
    x.allocator()->allocate();
    y.allocator()->allocate();
    const std::vector<half> values(100, half(1.5F));
    CLScheduler::get().queue().enqueueWriteBuffer(x.cl_buffer(), CL_TRUE, 0, 200, values.data());
    sum.run();
    y.map();
    std::printf("sum %g\\n", static_cast<float>(*reinterpret_cast<half *>(y.buffer())));
    y.unmap();
    try
    {
        CLKernelLibrary::get().get_compile_context().create_kernel("absent", "kernel void other(void) {}");
    }
    catch (const std::runtime_error &error)
    {
        std::puts(error.what());
    }
}
"""


def test_each_header_compiles_alone_and_needs_only_opencl(root, tmp_path):
    (tmp_path / "arm_compute").symlink_to(root / "arm_compute")
    headers = " ".join(str(path.relative_to(root)) for path in (root / "arm_compute").rglob("*.h"))
    compiler = "g++ -std=c++17 -Wall -Wextra -Werror -I. -fsyntax-only -x c++ /dev/null -include"
    assert shell(f"printf '%s\\n' {headers} | xargs -P2 -n1 {compiler}", tmp_path) == ""
    used = shell(f"g++ -std=c++17 -I. -M -x c++ {headers}", tmp_path)
    assert "opencl.hpp" in used
    assert not re.search("xtl|nlohmann|xxhash|CLI/", used)


def test_the_c_header_needs_no_clblast(root, tmp_path):
    (tmp_path / "CL").symlink_to("/usr/include/CL")
    own = "$(gcc -print-file-name=include)"
    for name in ["features.h", "features-time64.h", "stdc-predef.h", "stdint.h", "stdlib.h", "alloca.h", "endian.h"]:
        (tmp_path / name).symlink_to(f"/usr/include/{name}")
    only = f"-nostdinc -isystem {own} -isystem . -isystem /usr/include/$(gcc -dumpmachine) -I{root}"
    (tmp_path / "app.c").write_text('#include "arm_compute/clfold.h"\nCLBlastStatusCode status = CLBlastSuccess;\n')
    assert "clblast_c.h" not in shell(f"gcc -std=c99 -Wall -Werror {only} -H -c app.c", tmp_path)


@pytest.mark.parametrize(
    "includes",
    [OLD_BINDINGS + THEIRS + OURS, NEW_BINDINGS + THEIRS + OURS, OURS + OLD_BINDINGS + THEIRS],
    ids=["1.2 without exceptions", "3.0 with them", "after ours"],
)
def test_an_app_keeps_its_own_half_and_bindings(root, tmp_path, includes):
    (tmp_path / "half").symlink_to(root / "build/half/usr/include")
    (tmp_path / "app.cpp").write_text(includes + PROGRAM)
    build = f"g++ -std=c++17 -Wall -Werror -isystem . -I{root} app.cpp {root}/build/lib/libclfold.a -lOpenCL"
    printed = shell(f"{build} && ./a.out", tmp_path)
    assert "sum 150\n" in printed
    assert "absent" in printed


def test_the_library_defines_none_of_the_bindings_that_their_settings_change(root):
    """An app's copy of one would replace it. What is left is their exception, and what retains and releases handles."""
    names = shell("nm -C --extern-only --defined-only --format=just-symbols build/lib/libclfold.a", root).splitlines()
    assert "clfold::CLScheduler::get()" in names
    handles = re.compile(
        r"cl::(Error|detail::Wrapper|detail::ReferenceHandler)|cl::(\w+)::(~\2\(|\2\((cl::\2|_cl_|\))|operator=)"
    )
    assert {name for name in names if name.startswith("cl::") and "(" in name and not handles.match(name)} == set()
