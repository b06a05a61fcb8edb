"""Pictures and pages as strings, which a notebook shows as what they describe."""

import base64
from html import escape
from typing import Any, Self


def image(svg: str, description: str) -> str:
    """As an image, a picture's ids and styles stay apart from the page's."""
    data = base64.b64encode(svg.encode()).decode()
    source = f"data:image/svg+xml;base64,{data}"
    return f'<img src="{source}" alt="{escape(description)}" style="max-width:100%">'


class _Markup(str):
    __slots__ = ()

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        """Without this, a notebook would store the whole string a second time."""
        printer.text(f"<{type(self).__name__.upper()} of {len(self):,} characters>")


class Svg(_Markup):
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


class Html(_Markup):
    """A whole page. In a notebook, only its body is shown."""

    __slots__ = ()

    @classmethod
    def of(cls, head: str, body: str) -> Self:
        return cls(f"<!doctype html>\n<html><head>{head}</head><body>{body}</body></html>\n")

    def _repr_html_(self) -> str:
        return self.partition("<body>")[2].rpartition("</body>")[0]
