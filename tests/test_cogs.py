"""What import-linter cannot see of the rule that cogs are thin."""

import re
from pathlib import Path

import pytest

from bot import cogs

FORBIDDEN = re.compile(r"\.transaction\(|\brequesting\(|\.fetch_\w+\(")


@pytest.mark.parametrize("path", sorted(Path(cogs.__path__[0]).glob("*.py")), ids=lambda p: p.stem)
def test_a_cog_opens_no_transaction_and_makes_no_request(path):
    assert FORBIDDEN.findall(path.read_text("utf-8")) == []
