"""Runs the programs that a build needs, and shows what they print only if they fail."""

import subprocess

from . import SiteError


def run(purpose, *command, **options):
    """What the command prints. `purpose` ends the sentence "Could not ..."."""
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", **options
    )
    if done.returncode:
        raise SiteError(f"Could not {purpose}:\n{(done.stdout + done.stderr).strip()}")
    return done.stdout
