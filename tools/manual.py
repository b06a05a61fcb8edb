"""Builds the manual as a searchable site. From the project's root: python -m tools.manual

The pages are plain Markdown, so this module is also the Sphinx extension that supplies the rest.
Any warning, such as one of a broken link or anchor, fails the build.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

ROOT = Path(__file__).parents[1]
SETTINGS: dict[str, object] = {
    "project": "Spider Widget",
    "extensions": ["myst_parser", "tools.manual"],
    "exclude_patterns": ["**/.*"],
    "myst_heading_anchors": 6,
    "html_theme": "furo",
    "html_title": "Spider Widget",
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
}
LINK = re.compile(r"\[(?P<words>[^][]*)\]\((?P<path>[^():#]+)(?:#[^()]*)?\)")


def build(docs: Path, output: Path) -> bool:
    """Whether it went without a warning. Warnings go to standard error."""
    with tempfile.TemporaryDirectory() as cache, patch_docutils(), docutils_namespace():
        sphinx = Sphinx(
            docs,
            confdir=None,
            outdir=output,
            doctreedir=cache,
            buildername="html",
            confoverrides=dict(SETTINGS),
            status=None,
            warning=sys.stderr,
            warningiserror=True,
        )
        sphinx.build(force_all=True)
    return sphinx.statuscode == 0


def setup(sphinx: Sphinx) -> None:
    sphinx.connect("source-read", _prepare)


def _prepare(sphinx: Sphinx, page: str, source: list[str]) -> None:
    docs = Path(sphinx.srcdir).resolve()

    def for_the_site(link: re.Match[str]) -> str:
        """A file outside the manual becomes a download. A folder or a README there cannot."""
        target = ((docs / page).parent / link["path"]).resolve()
        is_unfit = target.is_dir() or (target.is_file() and target.suffix == ".md")
        return link["words"] if is_unfit and not target.is_relative_to(docs) else link[0]

    source[0] = LINK.sub(for_the_site, source[0])
    if page == "index":
        source[0] += _sidebar(source[0])


def _sidebar(front_page: str) -> str:
    """A section for each folder, with its pages in the order in which the front page has them."""
    pages = dict.fromkeys(link["path"] for link in LINK.finditer(front_page))
    folders: dict[str, list[str]] = {}
    for page in pages:
        if page.endswith(".md"):
            folders.setdefault(Path(page).parent.name, []).append(page)
    return "".join(
        "\n".join(["\n```{toctree}", ":hidden:", f":caption: {name.title()}", *inside, "```\n"])
        for name, inside in folders.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.manual", description="Builds the manual.")
    parser.add_argument("--output", type=Path, default=ROOT / "manual", help="the site's folder")
    output = parser.parse_args().output
    if not build(ROOT / "docs", output):
        sys.exit("The manual has the faults above.")
    print(f"Open {output / 'index.html'}")


if __name__ == "__main__":
    main()
