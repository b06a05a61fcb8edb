"""Writes marks so that a spreadsheet opens them as they were meant."""

import csv
import io
import re
from collections.abc import Sequence

from spider_widget.support import files

# Text that would be taken for a formula, a number, a date or a truth value.
_MISREAD = re.compile(
    r"[\W\d]|(?:true|false)\s*$"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[\W\d]*\d\s*$",
    re.IGNORECASE,
)
_WIDEST = 50


class Marks:
    """A result that is also a table of marks."""

    def _marks(self) -> list[Sequence[object]]:
        """The first row has the headings."""
        raise NotImplementedError

    def to_excel(self, path: files.FileName) -> None:
        """Write the marks for Excel, LibreOffice or Google Sheets, in any language.

        There is a row for each pupil, and then for each thing that was not graded, with the reason.

        Args:
            path: The file, which must end in ".xlsx". It is replaced whole or not at all.

        Raises:
            ValueError: The name has another ending, or a tournament was interrupted.
            OSError: The file cannot be written.
        """
        from xlsxwriter import Workbook

        if not str(files.checked_name(path, "path")).lower().endswith(".xlsx"):
            raise ValueError(f"The name must end in .xlsx, or Excel will not open it: {path}")
        rows, content = [list(map(_plain, row)) for row in self._marks()], io.BytesIO()
        with Workbook(content, {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            sheet.add_write_handler(str, lambda _, *cell: sheet.write_string(*cell))
            sheet.set_row(0, None, book.add_format({"bold": True}))
            sheet.freeze_panes(1, 1)
            for number, column in enumerate(zip(*rows, strict=True)):
                sheet.write_column(0, number, column)
                sheet.set_column(number, number, min(max(len(str(x)) for x in column) + 2, _WIDEST))
        files.write(path, content.getvalue())

    def to_csv(self, path: files.FileName) -> None:
        """Write the marks of `to_excel` as UTF-8 text with commas, for other programs.

        A name that looks like a formula, a number or a date has an apostrophe put before it.

        Args:
            path: The file. If it exists, it is replaced whole or not at all.

        Raises:
            ValueError: A tournament was interrupted, so its results are not marks.
            OSError: The file cannot be written.
        """
        text = io.StringIO()
        rows = (map(_marked_as_text, map(_plain, row)) for row in self._marks())
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
        files.write(files.checked_name(path, "path"), text.getvalue().encode("utf-8-sig"))


def _plain(value: object) -> object:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # a file's name may hold any bytes
    return round(value, 3) if isinstance(value, float) else value


def _marked_as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _MISREAD.match(value) else value
