"""Reads the command line, and opens the example notebooks or only the board."""

import argparse
import sys
from importlib import import_module

from spider_widget import __version__


def main() -> None:
    options = _parser().parse_args()
    program = import_module(f".{options.what or 'notebooks'}", __package__)
    try:
        program.run(options.port, not options.no_browser)
    except KeyboardInterrupt:
        pass
    except OSError as error:
        sys.exit(f"spider-widget: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "spider-widget", description="Spider Solitaire. Alone, this opens the example notebooks."
    )
    parser.add_argument("what", nargs="?", choices=["play"], help="open only the board")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=_port, help="the port to use; by default, a free one")
    parser.add_argument("--version", action="version", version=__version__)
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("it must be a number from 0 to 65535")
    return int(text)
