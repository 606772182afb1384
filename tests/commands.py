import os
import subprocess


def shell(command, folder, **environment):
    """What a command that must succeed prints, its errors too."""
    done = subprocess.run(
        ["bash", "-e", "-c", command], cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr
