"""No two members who are shown together look alike."""

import pytest

from bot.present.names import labels, member_name, safe
from bot.present.post import length


def labelled(*names):
    return list(labels(dict(enumerate(names))).values())


def test_members_of_one_name_are_numbered_in_the_order_of_their_ids():
    assert labels({9: "Ann", 5: "Bob", 2: "Ann"}) == {9: "Ann (2)", 5: "Bob", 2: "Ann (1)"}


def test_long_names_that_begin_alike_keep_their_endings():
    shown = labelled("Maximiliana von Hohenzollern", "Maximiliana von Hohenstaufen")
    assert shown == ["Maximiliana …zollern", "Maximiliana …staufen"]


def test_a_number_that_somebody_has_in_their_name_is_passed_over():
    assert labelled("Ann", "Ann", "Ann (1)") == ["Ann (2)", "Ann (3)", "Ann (1)"]


@pytest.mark.parametrize(
    "names",
    [
        ["x" * 32] * 12,
        ["a" * 20 + middle + "z" * 10 for middle in "123"],
        ["*" * 31 + last for last in "_~|"],
        ["🂡" * 15 + last for last in "🂢🂣"],
        ["Ann  Lee", "Ann Lee", "Ann\u202e Lee"],
        ["", " ", "?"],
        ["שלום" * 7 + last for last in "אב"],
    ],
)
def test_awkward_names_stay_apart_and_short_in_a_message(names):
    shown = [member_name(key, dict(enumerate(names))) for key in range(len(names))]
    assert len(set(shown)) == len(names)
    assert max(map(length, shown)) <= 22
    assert shown == [safe(label, 100) for label in labelled(*names)]
