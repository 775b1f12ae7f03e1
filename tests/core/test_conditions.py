from tests.support import Play

PAIR = ("add Ann hp=9 init=9 pc", "add Orc hp=9 init=5")


def test_outside_a_fight_each_round_is_six_seconds():
    Play(*PAIR).check("""
        condition Orc prone 2
        wait 11s
        ? Orc conditions=prone
        wait 1s
        ~ Orc is no longer prone
    """)


def test_rounds_left_carry_into_a_fight_and_out_of_it():
    Play(*PAIR).check("""
        condition Orc prone 4
        wait 6s
        start
        next
        next
        end
        wait 11s
        ? Orc conditions=prone
        wait 1s
        ? Orc conditions=
    """)


def test_a_time_runs_on_the_clock_in_a_fight():
    Play(*PAIR, "start").check("""
        condition Ann blinded 12s
        next
        next
        next
        ? Ann conditions=blinded
        next
        ? Ann conditions=
    """)


def test_until_the_end_of_a_go_means_the_next_to_start():
    Play(*PAIR, "start").check("""
        condition Orc dazzled until=end:Ann
        next
        next
        ? Orc conditions=dazzled
        next
        ? Orc conditions=
    """)


def test_if_the_anchor_leaves_the_bearers_go_serves():
    Play(*PAIR, "add Bo hp=9 init=1 pc", "start").check("""
        condition Orc dazzled until=start:Bo
        remove Bo
        ? Orc conditions=dazzled
        next
        ? Orc conditions=
    """)


def test_giving_it_again_replaces_its_length():
    Play(*PAIR).check("""
        condition Orc prone 1h
        condition Orc prone 1m
        wait 1m
        ? Orc conditions=
    """)


def test_a_start_is_completed_unless_it_is_quoted():
    Play(*PAIR).check("""
        condition Orc pr
        condition Orc "pr"
        condition Orc "On Fire" 2
        ? Orc conditions="prone,pr,on fire"
        clear Orc on fire
        ? Orc conditions=prone,pr
        ! clear Ann prone
        ! condition Orc 3
    """)


def test_a_noun_is_had_rather_than_been():
    Play(*PAIR).check("""
        condition Ann hex 6s
        ~ Ann has hex for 6s.
        wait 6s
        ~ Ann's hex runs out.
    """)


def test_an_ambush_asks_the_players_and_settles_the_rest():
    Play(*PAIR, "add Dog hp=4 ally").check("""
        dice 2
        condition party surprised 1 save=wits
        ? Dog conditions=surprised
        ? game pending=Ann
        answer 15
        ? Ann conditions=
        dice 14
        ambush foes
        ? Orc conditions=surprised
    """)


def test_only_those_named_rest():
    Play("add 2 Monk pc hp=9 uses=chi", "use all chi").check("""
        rest monk1
        ? "Monk 1" uses.chi=1
        ? "Monk 2" uses.chi=0
        ? game clock=600
    """)


def test_damage_or_a_wait_forfeits_a_part_of_a_rest():
    for breaking in ("damage Ann 1", "wait 1s", "use Ann chi"):
        Play("add Ann pc hp=9 uses=chi:2", "use Ann chi", "rest 9m", breaking).check("""
            rest 9m
            ~ A rest of 9m.
            rest 1m
            ~ → 2
        """)


def test_a_fight_can_start_before_an_ambush_is_answered():
    Play(*PAIR, "ambush party", "start").check("""
        answer 2
        ? Ann conditions=surprised
        next
        ? Ann conditions=
    """)
