"""The deployment page's commands, with this machine as the board."""

import json
import re

import pytest
from commands import shell
from onnx_models import ENCODER, save


@pytest.fixture(scope="module")
def board(root, tmp_path_factory):
    desk = tmp_path_factory.mktemp("desk")
    (desk / "clfold").symlink_to(root)
    (desk / "board").mkdir()
    save(desk / "model.onnx", ENCODER)
    page = (root / "docs/deployment.md").read_text().split("## From a model to a board")[1].split("\n## ")[0]
    commands = "\n".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).replace("arm64", "x86_64")
    commands = commands.replace("./clfold_validation", "./clfold_validation --only 'small/*'")
    commands = commands.replace("./clfold tune", "./clfold tune --seconds 0.2")
    shell('scp() { cp "${@:1:$#-1}" board && cd board; }\n' + commands, desk)
    return desk / "board"


def test_the_page_ends_with_what_an_app_ships(board):
    assert len(json.loads((board / "layers.json").read_text())["layers"]) == 3
    assert json.loads((board / "tuning.json").read_text())["version"] == 1
    assert json.loads((board / "board.json").read_text())["cores"] > 0
    assert len(list((board / "programs").iterdir())) >= 3


def test_the_programs_start_on_glibc_2_28(board, root):
    glibc = root / "build/glibc/x86_64-conda-linux-gnu/sysroot/lib64"
    (board / "libOpenCL.so.1").symlink_to(root / "build/for-x86_64/opencl/libOpenCL.so")
    start = f"LD_BIND_NOW=1 {glibc}/ld-2.28.so --inhibit-cache --library-path {glibc}:."
    for program in ["clfold", "clfold_validation"]:
        assert f"{glibc}/libc.so.6" in shell(f"{start} --list ./{program}", board)
    assert "fused rows" in shell(f"{start} ./clfold check layers.json --profile mali-g52", board)
    assert "--shards" in shell(f"{start} ./clfold_validation --help", board)


def test_they_run_on_a_library_with_no_symbol_versions(board, tmp_path):
    """Oclgrind's is one, and is a driver of its own, as a vendor's is."""
    (tmp_path / "libOpenCL.so.1").symlink_to("/usr/lib/oclgrind/liboclgrind-rt.so")
    assert "OPENCL_1" not in shell("objdump -T libOpenCL.so.1", tmp_path)
    printed = shell(
        "./clfold devices && ./clfold_validation --only 'small/*' --shards 8 --shard 1",
        board,
        LD_LIBRARY_PATH=str(tmp_path),
    )
    assert printed.count("Oclgrind") >= 2
    assert "version information" not in printed
