"""Draws a table as SVG and as text."""
