"""The address of the v0 environment in Gymnasium's specs, which people save with their data."""

from spider_widget.environments.registration import SpiderEnv
from spider_widget.environments.v0 import Observation

__all__ = ["Observation", "SpiderEnv"]
