"""Every public name and argument of a release is still there, and a new name is private."""

import importlib
import io
import shutil
import subprocess
import zipfile
from pathlib import Path

import griffe
import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
RELEASES = sorted(path.stem for path in (HERE / "released").glob("*.json"))
PACKAGES = ("bot", "data", "cogs.common")


def load(root):
    loader = griffe.GriffeLoader(search_paths=[root], allow_inspection=False)
    for package in ("bot", "data", "cogs"):
        loader.load(package, try_relative_path=False)
    loader.resolve_aliases(external=False, implicit=True)
    return loader.modules_collection


def breaks(old, new):
    return [
        f"{found.obj.path}: {found.kind.value}"
        for package in PACKAGES
        for found in griffe.find_breaking_changes(old[package], new[package])
        # A constant's name is promised. Its value is a result, which may be corrected.
        if found.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE
    ]


def public_names(tree):
    """Public modules, and what each defines or exports."""

    def walk(module):
        yield module.path
        for name, member in module.members.items():
            if name.startswith("_"):
                continue
            if not member.is_alias and member.is_module:
                yield from walk(member)
            elif member.is_public:
                yield f"{module.path}:{name}"

    return {name for package in PACKAGES for name in walk(tree[package])}


@pytest.fixture(scope="module")
def now():
    return load(ROOT)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    trees = []
    for commit in RELEASES:
        command = ["git", "archive", "--format=zip", commit, "bot", "data", "cogs"]
        done = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True)
        if not done or done.returncode:
            pytest.skip(f"needs a git clone whose history has the released commit {commit}")
        folder = tmp_path_factory.mktemp(commit)
        zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(folder)
        trees.append(load(folder))
    return trees


def test_no_released_name_or_argument_is_gone_or_changed(released, now):
    assert [found for old in released for found in breaks(old, now)] == []


def test_every_released_name_can_really_be_imported(released):
    for name in set().union(*map(public_names, released)):
        module, _, member = name.partition(":")
        assert hasattr(importlib.import_module(module), member or "__name__"), name


def test_a_new_name_is_private_unless_it_is_meant_for_scripts(released, now):
    lines = (HERE / "for_scripts.txt").read_text("utf-8").splitlines()
    meant = {line for line in lines if line and not line.startswith("#")}
    assert public_names(now).difference(*map(public_names, released)) == meant


@pytest.mark.parametrize(
    ("after", "fault"),
    [
        ("def odds(size, copies, hand=5, *, draw=False): ...", ""),
        ("from bot._moved import odds\n__all__ = ['odds']", ""),
        ("def chance(size, copies, hand=5): ...", "was removed"),
        ("def odds(deck, copies, hand=5): ...", "was removed"),
        ("def odds(copies, size, hand=5): ...", "was moved"),
        ("def odds(size, copies, hand=7): ...", "default was changed"),
        ("def odds(size, copies, hand): ...", "now required"),
    ],
)
def test_the_check_tells_a_break_from_a_harmless_change(tmp_path, after, fault):
    before = "def odds(size, copies, hand=5): ..."
    trees = []
    for version, source in (("old", before), ("new", after)):
        for package in ("bot", "data", "cogs", "cogs/common"):
            (tmp_path / version / package).mkdir(parents=True)
            (tmp_path / version / package / "__init__.py").touch()
        (tmp_path / version / "bot/draws.py").write_text(source)
        (tmp_path / version / "bot/_moved.py").write_text(before)
        trees.append(load(tmp_path / version))
    found = "\n".join(breaks(*trees))
    assert fault in found and bool(found) == bool(fault)
