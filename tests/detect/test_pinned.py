from tests.detect.pinned import PINNED, build_all, said


def test_no_rule_changes_unnoticed(tmp_path):
    """If a difference is meant, read it, and run `python -m tests.detect.pinned`."""
    assert build_all(tmp_path, said) == PINNED.read_text(encoding="utf-8").splitlines()
