import pytest

from rules.engine.values import given
from rules.engine.wording import adjusted, rolled


@pytest.mark.parametrize(
    ("faces", "terms", "sentence"),
    [
        ([9], [0], "Rolled 9"),
        ([3, 5], [], "Rolled 3 and 5, making 8"),
        ([6, 6, 2], [-15], "Rolled 6, 6 and 2, minus 15, making −1"),
        (
            [9],
            [given("Baton", 4), given("Fog", 0), given("Cover", -1)],
            "Rolled 9, plus 4 (Baton), minus 1 (Cover), making 12",
        ),
    ],
)
def test_a_roll_says_only_what_changed_it(faces, terms, sentence):
    assert rolled(faces, *terms) == sentence


def test_a_number_that_nothing_changes_is_not_repeated():
    assert adjusted("7 damage", [given("armour", -2)], "5") == "7 damage, minus 2 (armour), making 5"
    assert adjusted("7 damage", [given("armour", 0)], "7") == "7 damage"
