"""The benchmark of the whole surface leaves nothing out."""

import inspect
import re

import spider_widget
from tools.benchmarks.surface import calls, commands
from tools.protocol import COMMANDS


def test_it_names_every_public_function_and_every_command():
    public = [getattr(spider_widget, name) for name in spider_widget.__all__]
    functions = {each.__name__ for each in public if inspect.isfunction(each)} | {
        name
        for kind in filter(inspect.isclass, public)
        for name, member in inspect.getmembers_static(kind)
        if name[0] != "_" and inspect.isroutine(member)
        if str(getattr(member, "__module__", "")).startswith("spider_widget")
    }
    assert functions - set(re.findall(r"\w+", " ".join(calls.CALLS))) == set()
    assert {name for name, _ in commands.TOUR} == COMMANDS.keys()
