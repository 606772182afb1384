"""Layers files, device profiles, and the commands that take them."""

import json
import re

import numpy as np
import pytest

SUM = {"name": "rows", "op": "sum", "type": "f32", "shape": [64, 1000], "axes": [1]}
NO_DRIVER = {"OCL_ICD_VENDORS": "/nonexistent"}


def write(clfold, *layers):
    (clfold.folder / "layers.json").write_text(json.dumps({"layers": layers}))
    return "layers.json"


def check(clfold, path, *options, status=0, profile="mali-g52"):
    return clfold("check", path, "--profile", profile, *options, status=status, **NO_DRIVER)


def test_a_mark_crlf_other_cases_and_numpy_names_are_accepted(clfold):
    clean = check(clfold, write(clfold, SUM))
    text = '\ufeff{"Layers": [\r\n{"Name": "rows", "OP": "Sum", "type": "Float32", "shape": [64, 1000], "axes": [-1]}]}'
    (clfold.folder / "saved.json").write_bytes(text.encode())
    assert check(clfold, "saved.json") == clean


def test_every_key_of_the_first_release_is_read(clfold):
    quantized = {"type": "u8", "quant": [0.5, 3], "out_type": "s8", "out_quant": [2, -1], "keep_dims": True}
    layers = [
        SUM | quantized,
        SUM | {"op": "argmax", "nan": "ignore", "last_index": True},
        SUM | {"op": "softmax", "beta": -2, "mask": [1000]},
        SUM | {"op": "layer_norm", "epsilon": 1e-3, "bias": False, "residual": True},
        SUM | {"op": "bias_add", "activation": "gelu"},
        {"op": "group_norm", "type": "f16", "shape": [2, 6, 50], "groups": 3, "scale": True},
    ]
    assert check(clfold, write(clfold, *layers)).count("bytes of workspace") == len(layers)


@pytest.mark.parametrize(
    "change, words",
    [
        ({"axis": 1}, "rows: unknown key 'axis'; the keys are activation, asymmetric, axes"),
        ({"op": "median"}, "rows: op: unknown operation 'median'; the choices are sum, mean"),
        ({"type": "f8"}, "rows: type: unknown type 'f8'; the choices are f16"),
        ({"shape": [4, -1]}, "rows: shape: [4,-1] is not a list of whole numbers from 0"),
        ({"shape": [4, [9, 2]]}, "[9,2]"),
        ({"axes": [2]}, "refused: axis 2 is outside [-2, 2)"),
        ({"epsilon": 1}, "refused: sum takes no epsilon"),
        ({"type": "f64"}, "refused: f64 needs cl_khr_fp64, which mali-g52 does not have"),
        ({"shape": [2**20, 2**20]}, "but the largest buffer on mali-g52 has"),
        ({"op": "layer_norm", "scale": [999]}, "the scale has shape (999), and must have (1000)"),
        ({"shape": json.loads("[" * 20 + "]" * 20)}, "nests deeper than the limit of 8"),
        ({"name": "x" * (17 << 20)}, "larger than the limit"),
    ],
    ids=range(12),
)
def test_a_bad_layer_is_refused_with_the_reason(clfold, change, words):
    assert words in check(clfold, write(clfold, SUM | change), status=1)


@pytest.mark.parametrize("profile", ["mali-t860", "mali-g52", "mali-g610"])
def test_every_batch_one_layer_takes_one_launch_on_a_mali(clfold, root, profile):
    lines = check(clfold, root / "tests/benchmark/layers/batch-one.json", profile=profile).splitlines()[1:]
    assert len(lines) == 12 and all(" 1 launch," in line for line in lines)


def test_check_writes_each_launchs_program_and_goes_on_after_a_refusal(clfold):
    layers = write(
        clfold,
        SUM | {"name": "refused", "type": "f64"},
        SUM | {"name": "model/long", "op": "softmax", "shape": [1, 1000000]},
        SUM,
        SUM | {"name": "model_long"},
    )
    report = check(clfold, layers, "--programs", "made/programs", status=1)
    assert "2 of 4 layers refused: refused, model_long" in report and "would replace" in report
    files = sorted((clfold.folder / "made/programs").iterdir())
    assert [file.name for file in files] == ["model_long.0.cl", "model_long.1.cl", "rows.0.cl"]
    for file in files:
        options, launch, source = file.read_text().split("\n", 2)
        assert options.startswith("// -D") and "-DTRAVERSAL=rows " in options
        assert re.fullmatch(r"// kernel rows, \d+ groups of \d+", launch)
        assert "#include" not in source and "kernel void TRAVERSAL(" in source
    assert "cannot make the folder" in check(clfold, layers, "--programs", "layers.json/programs", status=1)


def test_a_profile_is_written_read_and_checked(clfold):
    path = clfold.folder / "board.json"
    path.write_text(clfold("devices", "--json"))
    assert check(clfold, write(clfold, SUM), profile=path) == clfold("check", "layers.json", CLFOLD_PROFILE="")

    released = {"version": 1, "name": "board", "kind": "mobile-gpu", "cores": 2, "warp": 8, "max_group_size": 32}
    released |= {"local_memory_bytes": 4096, "max_buffer_bytes": 1 << 30, "fp64": False, "sub_groups": False}
    path.write_text(json.dumps(released))
    assert "group 32" in check(clfold, "layers.json", profile=path)
    path.write_text(json.dumps(released | {"cores": 0}))
    assert "cores is 0" in check(clfold, "layers.json", profile=path, status=1)
    assert "neither a file nor one of desktop-gpu, mali-t860" in check(clfold, "layers.json", profile="mali", status=1)


def test_random_layers_follow_their_seed(clfold):
    first, again, other = (check(clfold, "--random=50", f"--seed={seed}") for seed in (1, 1, 2))
    assert first == again != other


def test_random_layers_of_named_operations_and_views(clfold):
    drawn = check(clfold, "--random=300", "--ops=all", "--strided", "--megabytes=1")
    assert all(f":{op}:" in drawn for op in ("top_k", "max_pool", "convert", "dot", "sum")) and ":by" in drawn
    assert ":sum:" not in check(clfold, "--random=50", "--ops=cumsum,sample")
    assert "unknown operation 'summ'" in check(clfold, "--random=5", "--ops=summ", status=2)


@pytest.mark.parametrize(("interface", "timed"), [("--acl", ["rows", "pool"]), ("--routines", ["rows", "dot", "pool"])])
def test_bench_skips_what_an_interface_cannot_call(clfold, interface, timed):
    dot = SUM | {"name": "dot", "op": "dot", "type": "c64"}
    pool = {"name": "pool", "op": "max_pool", "type": "f32", "shape": [1, 9, 7, 8], "axes": [1, 2], "window": [3, 2]}
    layers = write(clfold, SUM, dot, pool, SUM | {"name": "plane", "op": "softmax", "axes": [0, 1]})
    assert "skipped: this interface has no such call" in clfold("bench", layers, interface, "--json", "figures.json")
    assert [layer["name"] for layer in json.loads((clfold.folder / "figures.json").read_text())["layers"]] == timed


def test_bench_writes_its_figures(clfold):
    layers = write(clfold, SUM | {"name": "left out"}, SUM, SUM | {"name": "norm", "op": "layer_norm"})
    assert "geometric mean" in clfold("bench", layers, "--only", "rows,norm", "--json", "figures.json")
    figures = json.loads((clfold.folder / "figures.json").read_text())
    assert figures["limit_gb_s"] > 0 and figures["launch_us"] > 0
    sizes = [(layer["name"], layer["bytes"], layer["launches"]) for layer in figures["layers"]]
    assert sizes == [("rows", 4 * (64000 + 64), 1), ("norm", 4 * (2 * 64000 + 2000), 1)]


def test_tune_adds_to_its_file_and_spares_a_damaged_one(clfold):
    path = clfold.folder / "tuning.json"
    for shape in ([64, 1000], [32, 1000]):
        clfold("tune", write(clfold, SUM | {"shape": shape}), "--tuning", path, "--seconds", 0)
    assert len(json.loads(path.read_text())["layers"]) == 2
    path.write_text("{damaged")
    assert "cannot read the tuning file" in clfold("tune", "layers.json", "--tuning", path, status=1)
    assert path.read_text() == "{damaged"


@pytest.mark.parametrize("interface", [[], ["--routines"]])
def test_bench_checks_and_times_a_range_at_its_ends_and_between(clfold, interface):
    layers = write(clfold, SUM | {"op": "softmax", "shape": [3, [1, 500]], "mask": [[1, 500]]})
    assert "times the floor" in clfold("bench", layers, "--json", "figures.json", *interface)
    figures = json.loads((clfold.folder / "figures.json").read_text())["layers"]
    assert len(figures) == 6 and (figures[0]["name"], figures[-1]["name"]) == ("rows@1", "rows@500")
    assert all(layer["floor_us"] > 0 for layer in figures)


def test_a_built_folder_has_every_program_that_the_layers_need(clfold):
    layers = write(clfold, SUM, SUM | {"name": "keys", "op": "softmax", "shape": [3, [1, 2000]]})
    clfold("build", layers, "-o", "built")
    # As a plain cache it would gain whatever was missing.
    (clfold.folder / "built/clfold-build.txt").unlink()
    built = set((clfold.folder / "built").iterdir())
    clfold.run("sum", np.ones((64, 1000), np.float32), "--axes=1", environment={"CLFOLD_CACHE_DIR": "built"})
    assert len(built) >= 3 and set((clfold.folder / "built").iterdir()) == built
    clfold.run("max", np.ones((64, 1000), np.float32), "--axes=1", environment={"CLFOLD_CACHE_DIR": "built"})
    assert set((clfold.folder / "built").iterdir()) > built
    assert "cannot make the folder" in clfold("build", layers, "-o", "layers.json/built", status=1)
