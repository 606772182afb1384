"""No command loses or damages a file that a user has."""

import json
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

SUM = {"op": "sum", "type": "f32", "shape": [64, 1000], "axes": [1]}


def write_layers(clfold, name, *layers):
    (clfold.folder / name).write_text(json.dumps({"layers": layers}))
    return name


def test_tunes_at_once_keep_each_other_s_layers(clfold):
    def tune(number):
        layers = [SUM | {"shape": [10 * number + n + 2, 1000]} for n in range(3)]
        clfold("tune", write_layers(clfold, f"{number}.json", *layers), "--tuning", "tuning.json", "--seconds", 0)

    list(ThreadPoolExecutor(3).map(tune, range(3)))
    assert len(json.loads((clfold.folder / "tuning.json").read_text())["layers"]) == 9


def test_no_output_replaces_an_input_of_another_kind(clfold):
    write_layers(clfold, "x.json", SUM)
    (clfold.folder / "link.json").symlink_to("x.json")
    (clfold.folder / "board.json").write_text(clfold("devices", "--json"))
    np.save(clfold.folder / "x.npy", np.zeros(4, np.float32))
    np.save(clfold.folder / "bias.npy", np.ones(4, np.float32))
    before = {path: path.read_bytes() for path in clfold.folder.iterdir()}
    for command in (
        "bench x.json --json x.json",
        "bench x.json --json ./link.json",
        "bench x.json --profile board.json --json board.json",
        "run sum x.npy --profile board.json -o board.json",
        "run bias_add x.npy --bias bias.npy -o bias.npy",
    ):
        assert "would replace the input" in clfold(*command.split(), status=1)
    assert "cannot read the tuning file x.json" in clfold("tune", "x.json", "--tuning", "x.json", status=1)
    assert before == {path: path.read_bytes() for path in clfold.folder.iterdir()}


def test_a_replaced_file_keeps_its_mode(clfold):
    path = clfold.folder / "x.npy"
    for mode in (0o600, 0o664):
        np.save(path, np.ones(4, np.float32))
        path.chmod(mode)
        clfold("run", "sum", path, "-o", path)
        assert (np.load(path), path.stat().st_mode & 0o777) == (4, mode)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_draft(clfold, root, number):
    np.save(clfold.folder / "x.npy", np.zeros(1 << 25, np.uint8))
    command = [root / "build/bin/clfold", "run", "sum", "x.npy", "--axes=none", "-o", "y.npy"]
    for _ in range(10):  # on a busy machine it may finish first
        # A job in the background inherits an ignored SIGINT.
        with subprocess.Popen(
            command, cwd=clfold.folder, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
        ) as process:
            while process.poll() is None and not any(clfold.folder.glob("*.part")):
                pass
            process.send_signal(number)
        if process.returncode != 0:
            break
    assert process.returncode == -number
    assert not any(clfold.folder.glob("*.part"))


@pytest.mark.parametrize(
    "content, words",
    [
        ("", "it is empty"),
        ('{"layers": [', "it ends before its JSON does"),
        ('{\n  "layers": [,]}', "it is not valid JSON in UTF-8 at line 2, column 14"),
        ('{"version": 1e999}', "it has a number that is too large"),
    ],
)
def test_damaged_json_is_named_in_plain_words(clfold, content, words):
    (clfold.folder / "bad.json").write_text(content)
    write_layers(clfold, "x.json", SUM)
    for command in ("check bad.json", "check x.json --profile bad.json", "tune x.json --tuning bad.json"):
        assert f"bad.json: {words}" in clfold(*command.split(), status=1)


def test_a_value_of_the_wrong_kind_is_named(clfold):
    profile = json.loads(clfold("devices", "--json"))
    write_layers(clfold, "x.json", SUM)
    for change, words in [
        ({"fp64": "yes"}, 'fp64: "yes" is not true or false'),
        ({"name": 5}, "name: 5 is not a text"),
    ]:
        (clfold.folder / "board.json").write_text(json.dumps(profile | change))
        assert words in clfold("check", "x.json", "--profile", "board.json", status=1)
    write_layers(clfold, "x.json", SUM | {"quant": ["1", 0]})
    assert 'x.json: layer-1: quant: "1" is not a number' in clfold("check", "x.json", status=1)
