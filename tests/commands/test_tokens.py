import pytest

from tests.support import Play

CROWD = (
    "add Brenna hp=50 pc",
    "add 12 Goblin hp=50",
    "add Cy hp=50 ally",
    'add "Old Silver" hp=50',
    "add D'Arcy hp=50 pc",
)


def hurt_by(line):
    play = Play(*CROWD, line)
    return [one["name"] for one in play.state["combatants"] if one["hp"] < 50]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("DAMAGE brenna 1", ["Brenna"]),
        ("damage goblin1 1", ["Goblin 1"]),
        ("damage Goblin 12 1", ["Goblin 12"]),
        ("damage gob1 1", ["Goblin 1"]),
        ("damage gob 2 1", ["Goblin 2"]),
        ("damage C 2", ["Goblin 2"]),
        ("damage bre,A,Brenna 1", ["Brenna"]),
        ("damage Goblin 1, Goblin 2 ,cy 1", ["Goblin 1", "Goblin 2", "Cy"]),
        ("damage party 1", ["Brenna", "Cy", "D'Arcy"]),
        ("damage goblin1* 1", ["Goblin 1", "Goblin 10", "Goblin 11", "Goblin 12"]),
        ("damage Old Silver 1 silver", ["Old Silver"]),
        ("damage “Old Silver” 1", ["Old Silver"]),
        ("damage d’arcy 1", ["D'Arcy"]),
        ("  damage\tcy   1 ", ["Cy"]),
    ],
)
def test_who(line, names):
    assert hurt_by(line) == names


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("damage gobln 1", "No `gobln`; did you mean Goblin 1"),
        ("damage gob 1 1 1", "does not belong"),
        ("answer Goblin 1 2", "waiting for Goblin 1."),
        ("damage gob 30", "could be Goblin 1"),
        ("damage c 1", "`C` is Goblin 2"),
        ("damage Goblin 1,Gobln 2 1", "No `Gobln"),
        ("damage Goblin 2", "needs N"),
        ("damage cy -3", "negative"),
        ("damage down 1", "Nobody is in the group"),
        ("damage cy 1 hlf=cy", "did you mean half"),
        ("damage cy 1 half=bre", "not among the targets"),
        ("damage cy 1 mod=2", "give save= too"),
        ("damage cy 1 iron silver", "only one of"),
        ("damage cy 1 save=will save=wits", "given twice"),
        ('damage "cy 1', "quote is not closed"),
        ("damge cy 1", "did you mean damage"),
        ("wait 10", "as in 10m"),
        ("wait 101000d", "100 years"),
        ("answer 3", "No such roll"),
        ("answer nobody", "No `nobody`"),
        ("add 0 Rat", "from 1 to 2,000"),
        ("add -1 Rat", "negative"),
        ("add 1990 Rat", "up to 2,000"),
        ("add Rat hpp=3", "did you mean hp"),
        ("add Rat health=3", "for Dominion sheets"),
        ("add Rat abilities=dodj", "did you mean dodge"),
        ("add " + "x" * 61, "1 to 60"),
        ("note " + "x" * 4001, "at most 4,000"),
        ("note " + "x" * 10_000, "at most 10,000"),
        ("dice " + "1 " * 501, "at most 500 words"),
        ("add 300 Rat hp=1000d2", "200,000 dice"),
        ("set cy name=Brenna", "already called"),
        ("option rolls=maybe", "try ask or auto"),
        ("option rolls=" + "x" * 61, "try ask or auto"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_its_cause(line, says):
    assert says in Play(*CROWD).refuse(line)


@pytest.mark.parametrize(
    ("time", "seconds"),
    [
        ("90s", 90),
        ("2r", 12),
        ("10min", 600),
        ("3t", 1800),
        ("2 hours", 7200),
        ("1D", 86_400),
        ("1w", 604_800),
        ("1mo", 2_592_000),
    ],
)
def test_time(time, seconds):
    assert Play(f"wait {time}").state["clock"] == seconds


def test_a_key_takes_a_numbered_name():
    Play(*CROWD, "start").check("""
        damage gob* 4 half=Goblin 1,Goblin 12 body
        ? "Goblin 1" hp=48
        ? "Goblin 2" hp=46
        ? "Goblin 12" hp=48
        condition cy prone until=end:Goblin 2
        ~ Goblin 2's next go
    """)


def test_quotes_keep_a_word_as_typed():
    Play("add Ann abilities=strong-blow:2 pc", "condition Ann prone").check("""
        ! use Ann "s"
        ! clear Ann "pro"
        use Ann "strong blow"
        use Ann strong blow
        ? Ann uses.strong-blow=0 conditions=prone
    """)
