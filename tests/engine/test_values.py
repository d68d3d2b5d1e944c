from rules.engine.values import best, given, mean, set_aside, times, total, worst


def test_a_term_that_is_set_aside_stays_listed_but_does_not_count():
    value = total("Defense", given("Base", 10), set_aside(given("Shield", 2), "not equipped"))
    assert value.amount == 10
    assert [term.set_aside for term in value.terms] == ["", "not equipped"]


def test_each_operation_computes_its_amount_from_its_terms():
    terms = given("a", -3), given("b", 8)
    assert [each("x", *terms).amount for each in (total, best, worst, mean)] == [5, 8, -3, 2]
    assert times("x", 3, terms[1]).amount == 24
