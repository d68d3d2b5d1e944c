"""The cast: a GM, two players in her campaign, and an outsider."""

import pytest
from django.test import Client
from hypothesis import settings

from campaigns.operations.lifecycle import create_campaign
from campaigns.operations.people import join
from rollbook.models import User
from rules.systems import UD10

from .cast import PASSWORD, build

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def _user(name):
    @pytest.fixture(name=name)
    def user(db):
        return User.objects.create_user(name, password=PASSWORD)

    return user


gm, player, teammate, outsider = map(_user, ["gm", "player", "teammate", "outsider"])


@pytest.fixture
def campaign(gm, player, teammate):
    campaign = create_campaign(gm, "Night Shift", UD10)
    for user in (player, teammate):
        join(user, campaign.invites.get())
    return campaign


@pytest.fixture
def character(player, campaign):
    return build(player, campaign.ruleset)


@pytest.fixture
def draft(player, campaign):
    return build(player, campaign.ruleset, picks={}, name="Unfinished", finish=False)


@pytest.fixture
def as_user():
    def client_for(user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return client_for


@pytest.fixture
def as_player(as_user, player):
    return as_user(player)


@pytest.fixture
def as_gm(as_user, gm):
    return as_user(gm)
