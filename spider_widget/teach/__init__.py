"""Lessons, courses, a pupil's progress and the coach. Nothing here knows of the page."""
