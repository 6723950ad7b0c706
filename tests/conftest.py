import os

import pytest
from hypothesis import HealthCheck, settings

from ridgequiz import workers

# As the command does, before NumPy is loaded.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The tests have the cores already, and a worker would not see what a test has patched.
os.environ["RIDGEQUIZ_PROCESSES"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "firefox"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture
def sent_to_workers(monkeypatch):
    """Makes the smallest job worth three processes, and lists the items that workers are given."""
    monkeypatch.setenv(workers.SETTING, "3")
    monkeypatch.setattr(workers, "SECONDS_A_PROCESS", 1e-9)
    monkeypatch.setattr(workers, "_SECONDS_A_CHUNK", 1e-9)
    items, send = [], workers.Workers._sent

    def noted(self, job, chunk):
        if future := send(self, job, chunk):
            items.extend(chunk)
        return future

    monkeypatch.setattr(workers.Workers, "_sent", noted)
    return items
