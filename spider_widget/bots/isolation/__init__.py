"""Runs each bot in a process of its own, which is sent views and answers with moves.

`schedule` cuts the games into batches. A `batch` holds the game, and talks through a `process` to
the `child`, in which the bot runs. One from a file runs in a `workspace`, under `confinement`.
"""
