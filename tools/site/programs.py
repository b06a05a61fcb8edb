"""Runs the programs that a build needs, and shows what they print only if they fail."""

import subprocess
from pathlib import Path

from . import SiteError


def run(purpose: str, *command: str | Path, cwd: str | Path | None = None, stdin: str = "") -> str:
    """What the command prints. `purpose` ends the sentence "Could not ..."."""
    done = subprocess.run(
        command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise SiteError(f"Could not {purpose}:\n{(done.stdout + done.stderr).strip()}")
    return done.stdout
