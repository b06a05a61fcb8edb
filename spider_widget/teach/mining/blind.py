"""Searches the face-up cards alone. A column in which a card turns up is out of play after that."""

import threading
from functools import cached_property, lru_cache

import numpy as np

from spider_widget.compiled.compiler import Array
from spider_widget.engine.positions.position_text import read_cards
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.rules import COLUMNS, ColumnMove, Piles, VisibleState
from spider_widget.teach.course.goals import Goal

from .breadth_first import CARD, DEPTH, GROUP, LINKS, PARENT, RUNS, SOURCE, UNDER, Workspace

MAX_TRIES = 150_000
"""A little under the limit of `Course.check`, which also tries the cards that turn up."""


@lru_cache(maxsize=1)
def _workspace(thread: int) -> Workspace:
    """No two threads are given the same."""
    return Workspace(MAX_TRIES)


class Reach:
    """Every table up to some number of moves away, nearest first. Arrays have a row for each."""

    def __init__(self, start: VisibleState, runs: int = 0) -> None:
        """An empty pile over face-down cards is a column where a card has turned up already."""
        width = max(map(len, start.up))
        cards = np.array([list(pile.ljust(width, b"\0")) for pile in start.up], np.int64)
        face_down, space = np.array(start.face_down), _workspace(threading.get_ident())
        count, self.is_complete = space.search(cards, face_down)
        self._tables = space.tables[:count].copy()
        self._piles = space.piles[: space.with_card[0, 0] + 1].copy()
        self._columns = self._tables[:, :COLUMNS]
        self.depth = self._tables[:, DEPTH]
        self.runs = self._tables[:, RUNS] + runs
        self.chance = space.chances[:count].copy()
        """That so many random moves lead to the table."""
        is_bare = self._columns == 0
        self.turned_up = is_bare[:, face_down > 0].sum(axis=1)
        self.empty_columns = is_bare[:, face_down == 0].sum(axis=1)

    @cached_property
    def links(self) -> Array:
        links: Array = self._piles[:, LINKS][self._columns].sum(axis=1)
        return links

    @cached_property
    def longest_group(self) -> Array:
        """Of those at the end of a column."""
        longest: Array = self._piles[:, GROUP][self._columns].max(axis=1)
        return longest

    def meeting(self, goal: Goal) -> Array:
        """The numbers of the tables that meet `goal`, or will after its deal."""
        met = (self.turned_up >= goal.turn_up) & (self.runs >= goal.runs)
        met &= self.empty_columns == 0 if goal.deals else self.empty_columns >= goal.empty_columns
        for stack in map(read_cards, goal.stacks):
            met &= np.array([stack in pile for pile in self._cards])[self._columns].any(axis=1)
        return np.flatnonzero(met)

    def up(self, table: int) -> Piles:
        return tuple(self._cards[pile] for pile in self._columns[table])

    def groups(self) -> set[bytes]:
        """Every group that is free to move in some table."""
        piles = [self._cards[pile] for pile in np.unique(self._columns) if pile]
        return {pile[-rules.group_length(pile) :] for pile in piles}

    def moves_to(self, table: int) -> tuple[ColumnMove, ...]:
        row = self._tables[table].tolist()
        return (*self.moves_to(row[PARENT]), tuple(row[SOURCE:])) if table else ()

    @cached_property
    def _cards(self) -> list[bytes]:
        cards = [b""]
        for under, card in self._piles[1:, [UNDER, CARD]].tolist():
            cards.append(cards[under] + bytes([card]))
        return cards
