"""Builds clfold. `scons -h` lists the options."""

import os
import sys
from pathlib import Path

from SCons.Script import ARGUMENTS, Action, BoolVariable, Environment, Exit, Help, SetOption, Variables

VERSION = "0.1.0"

options = Variables(args=ARGUMENTS)
options.AddVariables(
    ("toolchain_prefix", "Put before g++, ar and ranlib", ""),
    ("build_dir", "Where the build goes", "build"),
    ("install_dir", "Where `scons install` puts it", "/usr/local"),
    ("extra_cxx_flags", "More flags for the compiler", ""),
    ("extra_link_flags", "More flags for the linker", ""),
    BoolVariable("debug", "Build without optimisation, with symbols", False),
    BoolVariable("Werror", "Treat warnings as errors", True),
    BoolVariable("examples", "Build the examples", True),
    BoolVariable("validation_tests", "Build the unit tests and the validation suite", False),
)
env = Environment(variables=options, ENV=os.environ, tools=["default", "compilation_db", "textfile"])
Help(options.GenerateHelpText(env))
if options.UnknownVariables():
    print(f"unknown options: {', '.join(options.UnknownVariables())}; `scons -h` lists them")
    Exit(2)
SetOption("num_jobs", len(os.sched_getaffinity(0)))

build = env.Dir(env["build_dir"])
env.SConsignFile(build.File("sconsign").abspath)
env.Replace(**{tool: env["toolchain_prefix"] + name for tool, name in (("CXX", "g++"), ("AR", "ar"), ("RANLIB", "ranlib"))})
env.Append(
    CPPPATH=["#"],
    CPPDEFINES={"CLFOLD_VERSION": f'\\"{VERSION}\\"'},
    CXXFLAGS=["-std=c++17", "-fPIC", "-fvisibility=hidden", "-fvisibility-inlines-hidden"],
    CCFLAGS=["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion"]
    + (["-Werror"] if env["Werror"] else [])
    + (["-O0", "-g"] if env["debug"] else ["-O2"])
    + env["extra_cxx_flags"].split(),
    LINKFLAGS=["-pthread", *env["extra_link_flags"].split()],
    LIBS=["OpenCL"],
    STATIC_AND_SHARED_OBJECTS_ARE_THE_SAME=True,
)
env.Replace(CXXCOMSTR="compile $SOURCE", LINKCOMSTR="link $TARGET", SHLINKCOMSTR="link $TARGET")
env.Replace(ARCOMSTR="archive $TARGET", RANLIBCOMSTR="index $TARGET")


def files(*folders: str, pattern: str = "*.cpp") -> list[str]:
    return sorted(str(path) for folder in folders for path in Path(folder).rglob(pattern) if path.is_file())


def objects(sources: list[str], *flags: str) -> list[object]:
    return [env.Object(build.File(f"objects/{source}.o"), source, CCFLAGS=[*env["CCFLAGS"], *flags]) for source in sources]


embedded = env.Command(
    build.File("embedded_kernels.cpp"),
    ["scripts/embed_kernels.py", *files("cl_kernels", pattern="*")],
    Action(f'"{sys.executable}" scripts/embed_kernels.py cl_kernels $TARGET', "embed cl_kernels"),
)
library_objects = objects(files("src/core", "src/plan", "src/runtime", "src/routines")) + env.Object(embedded)
static = env.StaticLibrary(build.File("lib/libclfold.a"), library_objects)
shared = env.SharedLibrary(build.File("lib/libclfold.so"), library_objects, SHLIBVERSION=VERSION)


def program(name: str, parts: list[object]) -> object:
    return env.Program(build.File(f"bin/{name}"), [*parts, static])


reference = objects(files("tests/reference"))
npy = objects(["src/tool/Npy.cpp"])
tool = program("clfold", objects(files("src/tool")) + reference)
targets = [static, shared, tool, env.CompilationDatabase(build.File("compile_commands.json"))]
if env["examples"]:
    targets += [program(Path(source).stem, objects([source]) + npy) for source in files("examples")]
if env["validation_tests"]:
    # Tests compile in half the time this way, and spend theirs in the driver.
    targets.append(program("clfold_unit", objects(files("tests/unit"), "-O0") + reference + npy))
    targets.append(program("clfold_validation", objects(files("tests/validation"), "-O1") + reference))
env.Default(targets)

prefix = env.Dir(env["install_dir"])
pkg_config = env.Substfile(build.File("clfold.pc"), "scripts/clfold.pc.in", SUBST_DICT={"@VERSION@": VERSION})
headers = files("arm_compute", pattern="*.h")
env.Alias(
    "install",
    [
        env.Install(prefix.Dir("bin"), tool),
        env.Install(prefix.Dir("lib"), static),
        env.InstallVersionedLib(prefix.Dir("lib"), shared),
        env.Install(prefix.Dir("lib/pkgconfig"), pkg_config),
        env.InstallAs([prefix.File(f"include/clfold/{header}") for header in headers], headers),
    ],
)
