"""Runs as the kernel starts, and makes it act as Colab's does towards widgets."""

import sys
import threading
from types import SimpleNamespace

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


def _offer_a_widget_manager():
    """anywidget turns on Colab's manager for third-party widgets, and names it in each output."""
    widgets = SimpleNamespace(_installed_url=None)

    def enable():
        widgets._installed_url = "manager.js"

    output = SimpleNamespace(_widgets=widgets, enable_custom_widget_manager=enable)
    sys.modules["google.colab.output"] = output


_drop_background_sends(get_ipython().kernel.session)
_offer_a_widget_manager()
