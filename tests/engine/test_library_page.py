"""The manual's page on using the engine as a library is true."""

import doctest
import re
from importlib import import_module
from inspect import get_annotations
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "engine.md"


def test_the_example_prints_what_the_page_shows():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")

    assert attempted
    assert not failed


def test_every_public_name_exists():
    rows = re.findall(r"^\| `(engine\.\w+)` \|(.*)", PAGE.read_text("utf-8"), re.MULTILINE)

    assert rows
    for module, names in rows:
        for name, member in re.findall(r"`(\w+)\.?(\w*)`", names):
            found = getattr(import_module(module), name)
            assert not member or member in {*dir(found), *get_annotations(found)}, member
