import pytest
from playwright.sync_api import expect

from tests.cast import award, buy, url

from .steps import faults, link, press

pytestmark = pytest.mark.browser


def test_a_gm_sets_a_house_rule_mends_a_ledger_and_removes_a_player(visit, gm, campaign, character):
    award(character, 30)
    buy(character, "dex")
    page = visit(gm, url("roster", campaign), phone=True)
    link(page, "House rules").click()
    page.get_by_label("Attribute price").fill("2")
    press(page, "Preview the changes")
    expect(page.locator("#preview")).to_contain_text("Attribute price: 3 → 2")
    assert faults(page) == []
    press(page, "Save these house rules")

    link(page, character.name).click()
    link(page, "Ledger").click()
    link(page, "Correct the award of 30").click()
    page.get_by_label("It should have been").fill("3")
    press(page, "Correct it")
    expect(page.get_by_text("−6 XP, a debt")).to_be_visible()
    link(page, "Rewind to before Dexterity 2 → 3").click()
    press(page, "Undo 1 purchase")
    page.get_by_role("link", name="Advance").click()
    expect(page.locator(".budget")).to_have_text("3 XP to spend")
    expect(page.locator('.offer[data-key="dex"]')).to_contain_text("Needs 3 more XP")

    link(page, campaign.name).click()
    link(page, "People").click()
    press(page, "Make teammate a GM")
    link(page, "Remove player").click()
    press(page, "Remove")
    expect(page.locator(".rows li p")).to_have_text(["gm GM (you)", "teammate GM"])
