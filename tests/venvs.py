"""Makes Python environments with other versions of our dependencies."""

import subprocess
import sys


def uv(*arguments):
    command = [sys.executable, "-m", "uv", "--quiet", "--no-python-downloads", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def make(folder, *requirements, python=sys.executable):
    """Gives the Python of a new environment in `folder`."""
    uv("venv", "--no-project", "--python", python, folder)
    uv("pip", "install", "--python", folder, *requirements)
    return folder / "bin" / "python"


def installed(python):
    """A line such as "name==1.0" for each package."""
    return set(uv("pip", "list", "--format=freeze", "--python", python).split())
