import pytest

from rules.systems import SYSTEMS


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_no_hint_gives_the_usual_answer_since_the_form_adds_it(system):
    assert [option.key for option in system.options if "Usually" in option.hint] == []
