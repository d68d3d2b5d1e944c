import pytest

from rules.engine.keys import KeyMap, slug, tidy


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fighter’s Instincts", "fighters-instincts"),
        ("Shotgun (double barrel)", "shotgun-double-barrel"),
        (" A / B ", "a-b"),
    ],
)
def test_a_slug_drops_apostrophes_and_joins_the_rest_with_hyphens(text, expected):
    assert slug(text) == expected


def test_a_name_keeps_its_spelling_as_nfc():
    assert tidy("Speak Language:  Franc\u0327ais ") == "speak-language:Français"


def test_a_key_map_finds_any_spelling_and_keeps_the_first():
    ratings = KeyMap([("occupation:Straße", 1)])
    ratings["occupation:STRASSE"] += 2
    assert dict(ratings) == {"occupation:Straße": 3}
