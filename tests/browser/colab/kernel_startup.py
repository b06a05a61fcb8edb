"""Runs as the kernel starts. As in Colab, what a background thread sends a widget is lost."""

import threading

from IPython import get_ipython

dropped_sends = []


def _drop_background_sends(session):
    send = session.send

    def send_or_drop(stream, message, *arguments, **options):
        kind = message if isinstance(message, str) else message["header"]["msg_type"]
        # Prints are let through, as the kernel sends even a cell's from a thread of its own.
        if kind == "stream" or threading.current_thread() is threading.main_thread():
            return send(stream, message, *arguments, **options)
        dropped_sends.append(kind)
        return None

    session.send = send_or_drop


_drop_background_sends(get_ipython().kernel.session)
