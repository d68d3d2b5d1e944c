import pytest

from rollbook.demo import add_demo
from rollbook.models import User
from rules.systems import SYSTEMS
from tests.cast import PASSWORD, url

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("system", "asked"),
    [("ud10", "Difficulty"), ("d00", "Difficulty"), ("untold", "Difficulty (DL)"), ("coda", "Target number")],
)
def test_an_armed_party_is_called_on_at_the_games_plain_difficulty(as_user, system, asked):
    [campaign] = add_demo(PASSWORD, [SYSTEMS[system]])
    page = as_user(User.objects.get(username="gm")).get(url("call", campaign))
    assert page.context["form"].question.label == asked
