"""Files that release 0.1.0 read or wrote, kept as they were."""

import json

import pytest


@pytest.fixture
def released(root):
    return root / "tests/programs/released-0.1.0"


def test_its_layers_are_planned_for_its_profile(clfold, released):
    lines = clfold("check", released / "layers.json", "--profile", released / "profile.json").splitlines()
    assert lines[0] == "device: " + json.loads((released / "profile.json").read_text())["name"]
    assert len(lines) == 9 and all("bytes of workspace" in line for line in lines[1:])


def test_its_tuning_is_found_for_every_layer_and_kept(clfold, released):
    tuning = json.loads((released / "tuning.json").read_text())
    assert any(tuning["layers"].values())
    # A file is for one device, so this one's name takes the place of the one that it was made on.
    tuning["device"] = json.loads(clfold("devices", "--json"))["name"] + ", with the plans of mali-g610"
    path = clfold.folder / "tuning.json"
    path.write_text(json.dumps(tuning))
    report = clfold("tune", released / "layers.json", "--profile", "mali-g610", "--tuning", path, "--seconds", 0)
    assert " us to " in report  # a plan other than the default
    assert json.loads(path.read_text()) == tuning
