"""Makes what a class hands in."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

QUIET = {"progress": False, "move_seconds": 60, "trusted": True}
DEALS = "return 'deal' if view.deals_left else []"
DEALER = f"def bot(view):\n    {DEALS}\n"


def make(folder, contents):
    for name, text in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def zipped(contents):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, text in contents.items():
            archive.writestr(name, text)
    return file.getvalue()


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
