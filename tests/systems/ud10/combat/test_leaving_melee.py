from .ring import fight, fighter, needs, offered, place


def cornered(*options):
    """Two NPCs have swung at Vera, and it is her turn."""
    arena = fight(*options, npc=fighter("mace", "rifle"), npc2=fighter(), npc3=fighter(), vera=fighter(dex=3))
    for who in ("npc", "npc2"):
        arena.act(who, "unarmed.attack", "vera", [2])
        arena.next_turn([])
    arena.next_turn([])
    return arena


def test_each_opponent_gets_a_free_attack_at_the_back_of_someone_who_flees():
    arena = cornered("fleeing-and-retreat")
    arena.act("vera", "flee")
    assert (arena.turn.asked, offered(arena, "npc")) == ("npc", ["mace.attack", "unarmed.attack", "hold"])
    assert needs(arena, "npc", "mace.attack", None) == 10
    arena.act("npc", "mace.attack", dice=[10, 1, 6])
    assert (arena.turn.asked, arena.lost("vera", "hp")) == ("npc2", 6)
    arena.act("npc2", "hold")
    assert (arena.turn.asked, place(arena, "vera").tags) == (None, ("Fled",))
    assert arena.combat.is_out(arena.fight, "vera")


def test_a_retreat_is_safe_but_leaves_no_action_and_no_reaction():
    arena = cornered("fleeing-and-retreat")
    assert "run" not in arena.actions("vera")
    arena.act("vera", "retreat")
    assert (arena.turn.asked, offered(arena, "vera"), place(arena, "npc").tags) == (None, [], ())
    arena.next_turn([])
    arena.act("npc", "rifle.attack", "vera", [10, 9, 1])
    assert (arena.turn.asked, arena.lost("vera", "hp")) == (None, 5)


def test_a_plain_move_stays_in_melee_and_the_gm_can_change_who_is_in_it():
    arena = cornered("fleeing-and-retreat")
    arena.act("vera", "move")
    assert "In melee" in place(arena, "vera").tags
    arena.act("vera", "set-conditions", engaged=False)
    arena.act("npc3", "engage", "vera")
    assert [place(arena, who).tags for who in ("npc", "npc3")] == [(), ("In melee",)]


def test_without_the_option_anyone_can_run_away():
    arena = cornered()
    assert "retreat" not in arena.actions("vera")
    arena.act("vera", "flee", for_good=False)
    assert (arena.turn.asked, place(arena, "vera").tags) == (None, ("Moving",))
