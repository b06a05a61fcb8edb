import os

import pytest
from hypothesis import settings

from spider_widget import set_language

# Containers often set this. Every kernel and server would then compile all that it imports anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

collect_ignore = ["other_hosts"]  # tests/run_other_hosts names these files itself


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")
