"""Helpers for declaring a board's traits."""

import inspect
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import traitlets

from spider_widget.i18n import languages

_T = TypeVar("_T")
_Widget = TypeVar("_Widget", bound=traitlets.HasTraits)

if TYPE_CHECKING:
    _Trait = traitlets.TraitType[_T, _T]
else:  # Colab's traitlets has no type parameters

    class _Trait(traitlets.TraitType, Generic[_T]):
        pass


class Derived(_Trait[_T]):
    """A read-only trait that is worked out from the game when read, so it is never behind."""

    def __init__(self, read: Callable[[Any], _T], help: str) -> None:
        super().__init__(read_only=True, help=help)
        self._read = read

    def get(self, obj: Any, cls: object = None) -> _T:
        return self._read(obj)

    def announce(self, obj: Any) -> None:
        """Tells its observers, if it has changed."""
        traitlets.TraitType.set(self, obj, self.get(obj))


class Drawn(Derived[_T]):
    """One that can be set too. Observers hear of it from the board, as of any derived trait."""

    def __init__(
        self, read: Callable[[Any], _T], write: Callable[[Any, Any], None], help: str
    ) -> None:
        super().__init__(read, help)
        self.read_only = False
        self._write = write

    def set(self, obj: Any, value: _T) -> None:
        try:
            self._write(obj, value)
        except TypeError as error:
            raise TraitTypeError(str(error)) from None
        except ValueError as error:
            raise TraitValueError(str(error)) from None


class LiveList(list[_T]):
    """A trait's value that sets the trait when it is changed in place, as by `append`."""

    def __init__(self, items: Iterable[_T], write: Callable[[list[_T]], None]) -> None:
        super().__init__(items)
        self.write = write

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)


def _writing_through(name: str) -> Callable[..., object]:
    def change(self: LiveList[Any], *arguments: object) -> object:
        changed = list(self)
        result = getattr(changed, name)(*arguments)
        self.write(changed)  # first, as it may refuse
        list.__init__(self, changed)
        return result

    return change


for _name in ("append", "extend", "insert", "remove", "pop", "clear", "__setitem__", "__delitem__"):
    setattr(LiveList, _name, _writing_through(_name))


class LanguageTag(_Trait[str]):
    """Takes any tag that finds a language, and holds that language's own."""

    default_value = languages.ENGLISH.tag

    def validate(self, obj: Any, value: object) -> str:
        try:
            return languages.find(value).tag
        except (TypeError, ValueError) as error:
            raise TraitValueError(str(error)) from None


class TraitValueError(traitlets.TraitError, ValueError):
    """A `TraitError` as for any trait, and a `ValueError` as from our functions."""


class TraitTypeError(traitlets.TraitError, TypeError):
    """Likewise, for a value of the wrong type."""


def showing_options(widget: type[_Widget]) -> type[_Widget]:
    """Lists the traits tagged `option` in the signature that help() and Shift+Tab show."""
    signature = inspect.signature(widget.__init__)
    *named, rest = signature.parameters.values()
    options = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=trait.default_value)
        for name, trait in widget.class_traits(option=True).items()
    ]
    vars(widget.__init__)["__signature__"] = signature.replace(parameters=[*named, *options, rest])
    return widget
