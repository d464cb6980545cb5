import os
import shutil
import sysconfig
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from protclust.progress import Progress

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Some tests start programs that call `protclust`.
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data sets are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def built_demo(tmp_path_factory):
    """The demo database, for tests that only read it."""
    import protclust
    from protclust.demo import sample_path

    path = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    protclust.build([sample_path()], path)
    return path


@pytest.fixture
def demo_db(built_demo, tmp_path):
    return Path(shutil.copy(built_demo, tmp_path / "demo.duckdb"))


class Notes(Progress, list):
    def note(self, message):
        self.append(message)


@pytest.fixture
def notes():
    return Notes()


@pytest.fixture
def sample():
    """The text of a file in fixtures/formats."""
    return lambda name: (Path(__file__).parents[1] / "fixtures/formats" / name).read_text(encoding="utf-8")
