"""Builds a static JupyterLite site, on which a class needs nothing installed."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class SiteError(Exception):
    """Why a site cannot be built, in words for the person who asked for it."""
