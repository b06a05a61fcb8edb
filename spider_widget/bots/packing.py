"""Pickles a bot for another process, even one from a cell, without losing where it was written."""

import io
import marshal
import pickle
from functools import cached_property
from types import CodeType
from typing import Any

import cloudpickle

from .runner import Bot


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, CodeType):  # cloudpickle would drop the name of its file
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def pack(bot: Bot) -> bytes:
    file = io.BytesIO()
    _Pickler(file).dump(bot)
    return file.getvalue()


class Parcel:
    """Holds a bot that joblib may send to a worker. It is packed only then, and only once."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    @cached_property
    def _packed(self) -> bytes:
        return pack(self.bot)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpack, (self._packed,)


def _unpack(packed: bytes) -> Parcel:
    return Parcel(pickle.loads(packed))
