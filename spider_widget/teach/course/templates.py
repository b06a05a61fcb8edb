"""Messages that are written in one place, where the catalogues find them, and filled in later."""

from typing import Any, NamedTuple

from spider_widget.i18n import text
from spider_widget.i18n.text import Text, listed


class Template(NamedTuple):
    one: str
    many: str | None

    def filled(self, **values: Any) -> Text:
        """`columns` is a list. The plural follows its length, or else `count`."""
        if columns := values.get("columns"):
            values |= {"count": len(columns), "columns": listed(columns)}
        if self.many is None:
            return text.tr(self.one, **values)
        return text.tr_plural(self.one, self.many, **values)


def template(message: str) -> Template:
    return Template(message, None)


def plural_template(one: str, many: str) -> Template:
    return Template(one, many)
