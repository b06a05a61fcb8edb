"""A pupil at work: the tutor, an attempt at a lesson, and the coach."""
