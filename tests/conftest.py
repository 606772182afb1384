import os
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[1]


class Tool:
    """The clfold tool, in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, memory_cap=None, **environment):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (memory_cap, memory_cap))

        done = subprocess.run(
            [ROOT / "build/bin/clfold", *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | environment,
            preexec_fn=cap if memory_cap else None,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=300,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def run(self, op, x, *options, status=0, environment=None, **files):
        """The output array, or the message if the run is to fail."""
        for name, array in {"x": x, **files}.items():
            np.save(self.folder / f"{name}.npy", array)
        extras = [f"--{name}={name}.npy" for name in files]
        output = self.folder / "y.npy"
        output.unlink(missing_ok=True)
        message = self("run", op, "x.npy", "-o", output, *options, *extras, status=status, **environment or {})
        assert output.exists() == (status == 0)
        return np.load(output) if status == 0 else message

    def results(self, count, op, x, *options):
        more = [self.folder / f"result-{n}.npy" for n in range(1, count)]
        return [self.run(op, x, *(f"--output={path}" for path in more), *options), *map(np.load, more)]


@pytest.fixture
def clfold(tmp_path):
    return Tool(tmp_path)


@pytest.fixture(scope="session")
def root():
    return ROOT
