import pytest

from tests.releases import first_database


@pytest.fixture
def db(tmp_path):
    return first_database(tmp_path / "proteins.duckdb")
