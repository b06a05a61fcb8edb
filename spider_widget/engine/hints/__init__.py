"""Looks ahead over the visible cards: hints, dead ends and compound moves."""
