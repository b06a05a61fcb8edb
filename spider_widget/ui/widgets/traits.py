"""Helpers for declaring a board's traits."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import traitlets

from spider_widget.messages import languages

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


class LanguageTag(_Trait[str]):
    """Takes any tag that finds a language, and holds that language's own."""

    default_value = languages.ENGLISH.tag

    def validate(self, obj: Any, value: object) -> str:
        try:
            return languages.find(value).tag
        except (TypeError, ValueError) as error:
            raise LanguageError(str(error)) from None


class LanguageError(traitlets.TraitError, ValueError):
    """A `TraitError` as for any option, and a `ValueError` as from `set_language`."""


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
