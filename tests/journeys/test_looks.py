import pytest

from characters.loading import evaluate
from characters.models import Character
from characters.operations import lifecycle, story
from rollbook.demo import add_demo
from rollbook.models import User
from tests.cast import PASSWORD, url

from .steps import faults

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(("phone", "theme"), [(True, "light"), (False, "dark")])
def test_no_page_has_an_accessibility_fault_or_scrolls_sideways(visit, phone, theme):
    [campaign, *_] = add_demo(PASSWORD)
    gm, player = (User.objects.get(username=name) for name in ("gm", "player1"))
    character, draft = (Character.objects.get(ruleset=campaign.ruleset, owner__username=f"player{n}") for n in (1, 4))
    for each in (character, draft):
        story.rename(each, "W" * 60)
    trashed = lifecycle.clone(character)
    lifecycle.trash(trashed)
    tours = {
        None: ["/", "/accounts/signup/", "/accounts/login/", "/credits/", campaign.invites.get().get_absolute_url()],
        player: [
            *("/", "/characters/new/", "/characters/put-away/", "/campaigns/new/", "/accounts/password/"),
            *(url(route, character) for route in ("sheet", "gear", "story", "advance", "ledger", "manage")),
            *(url("item", character, character.items.first().pk), url("sheet", trashed), url("purge", trashed)),
        ],
        gm: [
            *(url(route, campaign) for route in ("roster", "invite", "award", "edit", "add-character")),
            *(url("step", draft, step) for step in evaluate(draft).steps),
            *(url(route, draft) for route in ("gear", "story", "finish")),
        ],
    }
    found = []
    for user, paths in tours.items():
        page = visit(user, phone=phone, color_scheme=theme)
        for path in paths:
            page.goto(path)
            found += faults(page)
    assert found == []
