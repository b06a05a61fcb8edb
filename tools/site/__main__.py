"""Build a static JupyterLite site with Spider Widget, its examples and your own files.

Pupils open it in a browser and install nothing. Building needs npm and the network; the finished
site needs neither. See docs/reference/jupyterlite.md.
"""

import argparse
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from . import SiteError

TOOLS = ("jupyterlite_pyodide_kernel", "jupyter_server", "nbformat", "packaging", "pip", "uv")


def parse_arguments(words: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="a notebook, course, other file or folder to put at the top of the site",
    )
    parser.add_argument(
        "--output",
        type=Path,
        default=Path("site"),
        metavar="FOLDER",
        help="a new or empty folder, or an earlier site to replace (default: site)",
    )
    parser.add_argument(
        "--package",
        action="append",
        default=[],
        metavar="NAME",
        help="one more Python package for the site, by name or as a wheel file; can be repeated",
    )
    return parser.parse_args(words)


def build(sources: list[Path], destination: Path, packages: list[str]) -> None:
    if not all(map(find_spec, TOOLS)):
        raise SiteError("The site's tools are not installed. Run: pip install --group site")
    from . import contents, lite, output, runtime

    output.check(destination, sources)
    files = contents.gather(sources)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        print("Fetching Python and its packages...", flush=True)
        python = runtime.assemble(work / "static" / "pyodide", packages)
        for remark in contents.write(files, work / "files", python.modules):
            print(remark)
        print("Building the site...", flush=True)
        output.replace(destination, lite.build(work, python))


def say_what_is_next(destination: Path) -> None:
    print(f"The site is in {destination}. To try it, run")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{destination}"')
    print("and open http://127.0.0.1:8000/lab/index.html?path=examples/00_learn.ipynb")
    print("For a class, serve it over HTTPS: without that, browsers do not keep pupils' progress.")


def main(words: list[str] | None = None) -> None:
    arguments = parse_arguments(words)
    try:
        build(arguments.files, arguments.output, arguments.package)
    except (SiteError, OSError) as error:
        sys.exit(f"No site was built. {error}")
    say_what_is_next(arguments.output)


if __name__ == "__main__":
    main()
