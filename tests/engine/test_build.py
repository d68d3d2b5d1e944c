from rules.engine.build import BOUGHT, Build, Pick


def bought(*amounts):
    return tuple(Pick(BOUGHT, key, amount) for key, amount in amounts)


def test_more_picks_add_to_the_sums_and_leave_the_old_build_as_it_was():
    old = Build((Pick("skills", "swim", 2), *bought(("language:French", 1))))
    assert dict(old.amounts(BOUGHT)) == {"language:French": 1}
    new = old.plus(bought(("language:FRENCH", 2), ("swim", 1)))
    assert list(new.amounts(BOUGHT).items()) == [("language:French", 3), ("swim", 1)]
    assert (dict(old.amounts(BOUGHT)), dict(new.amounts("skills"))) == ({"language:French": 1}, {"swim": 2})


def test_a_key_that_came_to_nothing_comes_back_in_its_first_place_and_spelling():
    build = Build(bought(("phobia:Rats", 1), ("swim", 1)))
    assert list(build.amounts(BOUGHT)) == ["phobia:Rats", "swim"]
    build = build.plus(bought(("phobia:rats", -1)))
    assert list(build.amounts(BOUGHT)) == ["swim"]
    assert list(build.plus(bought(("phobia:RATS", 1))).amounts(BOUGHT)) == ["phobia:Rats", "swim"]
