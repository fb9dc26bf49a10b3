import doctest
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_every_example_gives_what_the_page_shows(sample, tmp_path, monkeypatch):
    (tmp_path / "catalog").symlink_to(sample.folder)
    monkeypatch.setenv("DECKWISE_HOME", str(tmp_path))
    ran = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert ran.attempted and not ran.failed
