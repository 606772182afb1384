"""Writes the OpenCL sources as one C++ function, so that the library needs no files at run time."""

import json
import sys
from pathlib import Path


def embed(folder: Path) -> str:
    lines = [
        '#include "src/opencl/EmbeddedSources.h"',
        "std::string_view clfold::detail::embedded_file(std::string_view path) {",
    ]
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        lines.append(f'if (path == "clfold/{file.relative_to(folder).as_posix()}")')
        lines.append(f"    return {json.dumps(file.read_text(encoding='ascii'))};")
    return "\n".join([*lines, "return {};", "}", ""])


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(embed(Path(sys.argv[1])), encoding="ascii")
