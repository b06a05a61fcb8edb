"""Says where a course file breaks TOML's syntax, and what to type instead."""

import re
import tomllib

from spider_widget.engine.formats import quotes

from . import fields

# Three quotes in a row, at least one of them curly.
_CURLY_TRIPLE = re.compile(
    "|".join(
        f"(?<![{kind}])(?!{kind[0]}{{3}})[{kind}]{{3}}(?![{kind}])"
        for kind in ('"' + quotes.CURLY_DOUBLE, "'" + quotes.CURLY_SINGLE)
    )
)
_UNCLOSED_LITERAL = re.compile(r"[=\[,][ \t]*+'[^']++$")
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'""")
_WRONG_FLAG = re.compile(r"(\w+) *= *(?!true|false)(?i:(true|yes|on)|false|no|off) *(?:$|[,}#])")
_INNER_QUOTES = re.compile(r"""(?:[\w-]+|"[^"]*") *= *(["'])(?!\1\1)(?:(?!\1).)*\1(?! *#).*\1""")
_BARE_KEY = re.compile(r"""([^\s="'\[#][^="']*?) *=""")
_BARE_TEXT = re.compile(r"""([\w-]+) *= *([^\s"'\[{#][^"#]*)$""")
_COLON = re.compile(r"""(?:^|[{,] *)([a-z_]+|"") *:""")


def explain(text: str, error: tomllib.TOMLDecodeError) -> str:
    found = re.search(r"at line (\d+)", str(error))
    lines = text.split("\n")[: int(found[1]) if found else None]
    advice = _advice_on_quotes(lines)
    if not found:
        last = next((line for line in reversed(lines) if line.strip()), "")
        advice = advice or _advice_on_line(last, str(error))
        return f"This is not valid TOML, and may lack a closing quote or bracket: {error}.{advice}"
    number = sum(line.replace(" ", "").startswith("[[lesson]]") for line in lines)
    line = lines[-1].strip()
    if "\xa0" in lines[-1]:
        advice += " Type its no-break spaces again as plain ones."
    advice = advice or _advice_on_line(line, str(error))
    place = f"lesson {number}: " if number else ""
    return f"{place}This is not valid TOML: {error}, in {line[: fields.MAX_NAME]!r}.{advice}"


def _advice_on_line(line: str, error: str) -> str:
    """Recognizes the slips of someone who is used to Python, or to no such format at all."""
    line = line.strip()[: fields.MAX_NAME]
    unquoted = _QUOTED.sub('""', line)
    if error.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return " It is given twice. Remove one, or begin the next lesson with [[lesson]]."
    if error.startswith(("Unescaped", "Invalid hex")):
        return " Within double quotes, type each backslash twice."
    if _INNER_QUOTES.match(line):
        return " The text has quotes inside it. Put it between ''' and ''' instead."
    if flag := _WRONG_FLAG.search(unquoted):
        return f" Write {flag[1]} = {'true' if flag[2] else 'false'}, in lower case."
    if re.search(r"= *None\b", unquoted):
        return " TOML has no None. Leave the key out."
    if (key := _BARE_KEY.match(line)) and re.search(r"\d *-?>|^deal ", key[1]):
        return f' Put the moves in quotes, as in "{key[1]}" = "Why not."'
    if _COLON.search(unquoted):
        return " Write = after a key, not a colon, as in goal = { turn_up = 1 }."
    if bare := _BARE_TEXT.match(line):
        return f' Put text in quotes, as in {bare[1]} = "{bare[2].strip()}".'
    if unquoted.count('"') % 2 and '"""' not in line:
        return ' Close the quotes on this line, or put text of several lines between """ and """.'
    return ""


def _advice_on_quotes(lines: list[str]) -> str:
    """Names a curly quote that may have caused an error on the last of `lines`.

    A string in triple or single quotes that is closed by a curly one fails only further down.
    """
    for number, line in enumerate(lines, 1):
        if triple := _CURLY_TRIPLE.search(line):
            return " " + quotes.advice("TOML", triple[0], number)
        suspect = number == len(lines) or _UNCLOSED_LITERAL.search(line)
        if suspect and (curly := quotes.misplaced_curly(line)):
            return " " + quotes.advice("TOML", curly, number)
    return ""
