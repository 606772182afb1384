import json
import subprocess

import pytest


@pytest.fixture
def find_layers(tmp_path, clfold):
    """The layers of a model, without their names, and what was printed. The tool must accept them all."""

    def find(model, *dims, status=0):
        output = tmp_path / "layers.json"
        command = ["clfold-layers", model, "-o", output, *(f"--dim={dim}" for dim in dims)]
        done = subprocess.run(command, capture_output=True, text=True)
        assert (done.returncode, output.exists()) == (status, status == 0), done.stderr
        if status != 0:
            return done.stderr
        layers = json.loads(output.read_text())["layers"]
        if layers:
            clfold("check", output, "--profile", "desktop-gpu")
        return [{key: value for key, value in layer.items() if key != "name"} for layer in layers], done.stdout

    return find
