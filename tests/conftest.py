import os

from hypothesis import settings

# Containers often set this. Every kernel and server would then compile all that it imports anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

collect_ignore = ["other_hosts"]  # tests/run_other_hosts names these files itself
