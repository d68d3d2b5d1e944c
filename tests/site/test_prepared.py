"""A prepared query gives what its queryset gives."""

import uuid

import pytest
from django.db.models import Count

from characters.models import Character, Counter
from characters.operations import belongings
from rules.prepared import prepared


def named(owner, name, pks, drafts_only):
    found = Character.objects.filter(owner=owner, pk__in=pks).exclude(name=name).select_related("ruleset", "owner")
    return (found.filter(finished_at=None) if drafts_only else found).annotate(entries=Count("picks")).order_by("name")


def fields(row):
    return {name: value for name, value in vars(row).items() if not name.startswith("_")}


@pytest.mark.parametrize("drafts_only", [False, True])
def test_instances_come_whole_with_their_relations(player, character, draft, drafts_only, django_assert_num_queries):
    arguments = player.pk, "Nobody", [character.pk, draft.pk], drafts_only
    with django_assert_num_queries(1):
        found = [(fields(row), fields(row.ruleset), fields(row.owner)) for row in prepared(named)(*arguments)]
    assert found == [(fields(row), fields(row.ruleset), fields(row.owner)) for row in named(*arguments)]
    assert [row["name"] for row, *_ in found] == (["Unfinished"] if drafts_only else ["Unfinished", "Vera Lind"])


def test_each_run_has_its_own_arguments_though_the_sql_is_written_once(player, teammate, character, draft):
    written = []

    @prepared
    def names(owner, but, pks):
        written.append(True)
        return named(owner, but, pks, False).values_list("pk", "name")

    both = [character.pk, draft.pk]
    assert names(player.pk, "Unfinished", both) == [(character.pk, "Vera Lind")]
    assert names(player.pk, "Vera Lind", both) == [(draft.pk, "Unfinished")]
    assert names(player.pk, "' OR 1=1 --%s", [uuid.uuid4(), draft.pk]) == [(draft.pk, "Unfinished")]
    assert names(teammate.pk, Character.Role.NPC, both) == []
    assert len(written) == 1
    assert [names(player.pk, "", []) for _ in range(2)] == [[], []]
    assert len(written) == 2


def test_lists_of_any_length_and_none_mean_what_they_mean_to_a_filter(character, draft, django_assert_num_queries):
    for each in (character, draft):
        belongings.add_counter(each, f"{each}'s purse")
    purses = prepared(lambda pks, gone: Counter.objects.filter(character__in=pks, removed_at=gone).values_list("name"))
    assert purses([draft.pk], None) == [("Unfinished's purse",)]
    assert purses([draft.pk, character.pk], None) == [("Vera Lind's purse",), ("Unfinished's purse",)]
    with django_assert_num_queries(0):
        assert purses([], None) == []
