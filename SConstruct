"""Builds clfold. `scons -h` lists the options."""

import os
import sys
from pathlib import Path

from SCons.Script import ARGUMENTS, Action, BoolVariable, EnumVariable, Environment, Exit, Help, SetOption, Variables

VERSION = Path("VERSION.txt").read_text().strip()
TOOLCHAINS = {
    "native": "",
    "x86_64": "x86_64-linux-gnu-",
    "arm64-v8a": "aarch64-linux-gnu-",
    "armv7a": "arm-linux-gnueabihf-",
}
LIBRARY_FOLDERS = [f"src/{name}" for name in Path("src/library-folders").read_text().split()]

options = Variables(args=ARGUMENTS)
options.AddVariables(
    EnumVariable("arch", "The processor to build for", "native", allowed_values=tuple(TOOLCHAINS)),
    ("toolchain_prefix", "Put before g++, gcc, ar and ranlib; by default the arch's", None),
    ("build_dir", "Where the build goes", "build"),
    ("install_dir", "Where `scons install` puts it", "/usr/local"),
    ("extra_cxx_flags", "More flags for the compiler", ""),
    ("extra_link_flags", "More flags for the linker", ""),
    BoolVariable("debug", "Build without optimisation, with symbols", False),
    BoolVariable("Werror", "Treat warnings as errors", True),
    BoolVariable("examples", "Build the examples", True),
    BoolVariable("validation_tests", "Build the tests and the benchmark against CLBlast", False),
)
env = Environment(variables=options, ENV=os.environ, tools=["default", "compilation_db", "textfile"])
Help(options.GenerateHelpText(env))
if options.UnknownVariables():
    print(f"unknown options: {', '.join(options.UnknownVariables())}; `scons -h` lists them")
    Exit(2)
SetOption("num_jobs", len(os.sched_getaffinity(0)))

build = env.Dir(env["build_dir"])
env.SConsignFile(build.File("sconsign").abspath)
toolchain = env.get("toolchain_prefix", TOOLCHAINS[env["arch"]])
env.Replace(CXX=toolchain + "g++", CC=toolchain + "gcc", AR=toolchain + "ar", RANLIB=toolchain + "ranlib")
env.Append(
    CPPPATH=["#"],
    CPPDEFINES={"CLFOLD_VERSION": f'\\"{VERSION}\\"'},
    CFLAGS=["-std=c99"],
    CXXFLAGS=["-std=c++17", "-fPIC", "-fvisibility=hidden", "-fvisibility-inlines-hidden", "-Wno-psabi"],
    CCFLAGS=["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion"]
    + (["-Werror"] if env["Werror"] else [])
    + (["-O0", "-g"] if env["debug"] else ["-O2"])
    + env["extra_cxx_flags"].split(),
    LINKFLAGS=["-pthread", *env["extra_link_flags"].split()],
    LIBS=["OpenCL"],
    STATIC_AND_SHARED_OBJECTS_ARE_THE_SAME=True,
)
env.Replace(LINK="$CXX", CXXCOMSTR="compile $SOURCE", CCCOMSTR="compile $SOURCE")
env.Replace(LINKCOMSTR="link $TARGET", SHLINKCOMSTR="link $TARGET", ARCOMSTR="archive $TARGET", RANLIBCOMSTR=" ")


def files(*folders: str, pattern: str = "*.cpp") -> list[str]:
    return sorted(str(path) for folder in folders for path in Path(folder).rglob(pattern) if path.is_file())


def objects(sources: list[str], *flags: str) -> list[object]:
    return [env.Object(build.File(f"objects/{name}.o"), name, CCFLAGS=[*env["CCFLAGS"], *flags]) for name in sources]


embedded = env.Command(
    build.File("embedded_kernels.cpp"),
    ["scripts/embed_kernels.py", *files("cl_kernels", pattern="*")],
    Action(f'"{sys.executable}" scripts/embed_kernels.py cl_kernels $TARGET', "embed cl_kernels"),
)
library_objects = objects(files(*LIBRARY_FOLDERS)) + env.Object(embedded)
static = env.StaticLibrary(build.File("lib/libclfold.a"), library_objects)
shared = env.SharedLibrary(
    f"{build.abspath}/lib/clfold",
    library_objects,
    SHLIBVERSION=VERSION,
    SOVERSION=VERSION.rpartition(".")[0],  # the classes change in size between minor versions
    LINKFLAGS=[*env["LINKFLAGS"], "-Wl,--version-script=scripts/package/exports.map"],
)
env.Depends(shared, "scripts/package/exports.map")


def program(name: str, parts: list[object], *libraries: str) -> object:
    return env.Program(build.File(f"bin/{name}"), [*parts, static], LIBS=[*libraries, *env["LIBS"]])


reference = objects(files("tests/reference"))
npy = objects(["src/tool/Npy.cpp"])
tool = program("clfold", objects(files("src/tool")) + reference)
targets = [static, shared, tool, env.CompilationDatabase(build.File("compile_commands.json"))]
has_clblast = env["arch"] == "native"  # only examples and tests use it
if env["examples"]:
    simple = [str(path) for path in sorted(Path("examples").glob("*.c*"))]
    targets += [program(Path(source).stem, objects([source]) + npy) for source in simple]
if env["examples"] and has_clblast:
    network = objects(files("examples/network")) + npy
    targets += [program(name, objects(files(f"examples/{name}")) + network, "clblast") for name in ("minilm", "gpt2")]
if env["validation_tests"]:
    # Tests compile in half the time this way, and spend theirs in the driver.
    harness = objects(files("tests/harness"), "-O1") + reference
    targets.append(program("clfold_unit", objects(files("tests/unit"), "-O0") + reference + npy))
    targets.append(program("clfold_validation", objects(files("tests/validation"), "-O0") + harness))
if env["validation_tests"] and has_clblast:
    targets.append(program("clfold_integration", objects(files("tests/integration"), "-O0") + harness, "clblast"))
    targets.append(program("clfold_versus_clblast", objects(files("tests/benchmark")), "clblast"))
env.Default(targets)


def packaged(name: str) -> object:
    return env.Substfile(build.File(name), f"scripts/package/{name}.in", SUBST_DICT={"@VERSION@": VERSION})


prefix = env.Dir(env["install_dir"])
headers = files("arm_compute", pattern="*.h")
env.Alias(
    "install",
    [
        env.Install(prefix.Dir("bin"), tool),
        env.Install(prefix.Dir("lib"), static),
        env.InstallVersionedLib(prefix.Dir("lib"), shared),
        env.Install(prefix.Dir("lib/pkgconfig"), packaged("clfold.pc")),
        env.Install(prefix.Dir("lib/cmake/clfold"), packaged("clfold-config.cmake")),
        env.Install(prefix.Dir("lib/cmake/clfold"), packaged("clfold-config-version.cmake")),
        env.InstallAs([prefix.File(f"include/clfold/{header}") for header in headers], headers),
    ],
)
env.AlwaysBuild(
    env.Alias("reference", [], f"CLFOLD_VERSION={VERSION} CLFOLD_BUILD='{build.abspath}' doxygen docs/Doxyfile"),
    env.Alias(
        "archive",
        [],
        f"git archive --prefix=clfold-{VERSION}/ --output='{build.abspath}/clfold-{VERSION}.tar.gz' HEAD",
    ),
)
