"""Specs of the v1 environments that release 0.1 saved name two modules under this one."""

import sys

from spider_widget.environments import v1, vector

sys.modules[f"{__name__}.v1"] = v1
sys.modules[f"{__name__}.vector"] = vector
