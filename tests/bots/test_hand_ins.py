import shutil

import pytest

from game.play.bots.agents import Bot
from game.play.bots.folder import find_bots
from game.play.bots.process import BotError
from game.play.games import NOUGHTS
from game.play.names import short_paths
from game.play.players import Player, told_apart

MOVE = "def move(position):\n    return position.moves[0]\n"


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return find_bots(folder, NOUGHTS)


def players_of(bots):
    return told_apart([Player.of_bot(file, NOUGHTS) for file in bots])


def test_every_item_gives_an_entrant_or_helps_one_or_is_named(tmp_path):
    entrants = {
        "ann.py": f"import random, tools\nfrom ai.search import best\nopen('book.txt')\n{MOVE}",
        "copycat.py": "from ann import move",
        "deep/1/2/3/4/bot.py": MOVE,
        "Pupil A_101_assignsubmission_file/homework/bot.py": MOVE,
        "table-2/bot.py": "import engine\ndef move(position)\n",
        "table-10/bot.py": f"from engine import best\n{MOVE}",
        "week-6-e/src/bot.py": MOVE,
    }
    unnamed = {
        "tools.py": "class Board:\n    def move(self, square): pass",
        **dict.fromkeys(["book.txt", ".DS_Store", "Thumbs.db", "week-6-e/README.md"], ""),
        "ai/search.py": "from . import table",
        "table-2/try_it.py": "from bot import move\nprint(move(None))",
        "table-10/scratch.py": "if",
        "week-6-e/tools/pyvenv.cfg": "",
        "teachers/pyvenv.cfg": "",
        "teachers/Lib/shutil.py": MOVE,
        **dict.fromkeys(["table-2/engine.py", "table-10/engine.py", "table-2/old/bot.py"], MOVE),
        **dict.fromkeys(["__MACOSX/ann.py", ".hidden.py", "week-6-e/.git/bot.py"], MOVE),
        **dict.fromkeys(["week-6-e/tools/bin/move.py", "week-6-e/venv/a.py", "ai/table.py"], MOVE),
    }
    left_out = {
        "big.py": (f'GAMES = ["ultimate"]\n{MOVE}', 'add "noughts" to its GAMES'),
        "c/bot.ipynb": (MOVE, "bot.ipynb is a notebook: export it"),
        "d/bot.py.txt": (MOVE, "rename it bot.py."),
        "deeper/1/2/3/4/5/bot.py": (MOVE, "move its bot to the top"),
        "gil.zip": (MOVE, "gil.zip is an archive: unpack it"),
        "Pupil B_102_assignsubmission_file/homework.zip": (MOVE, "homework.zip is an archive"),
        "try_typo.py": ("import typo", "try_typo.py has no move function"),
        "typo.py": ("def Move(position): pass", "typo.py has no move function"),
        "week-6-f/README.md": ("", "README.md is not a Python program"),
        "zoe/.DS_Store": ("", "It is empty"),
    }
    texts = {name: text for name, (text, _) in left_out.items()}
    bots, named = hand_in(tmp_path, entrants | unnamed | texts)
    assert [bot.within for bot in bots] == list(entrants)
    assert [each.hand_in for each in named] == [name.split("/")[0] for name in left_out]
    for (_, reason, _), (_, words) in zip(named, left_out.values(), strict=True):
        assert words in reason


def test_the_command_always_says_what_is_left_out(run, tmp_path):
    hand_in(tmp_path, {"ann.py": "def move(", "bo/bot.py.txt": MOVE})
    reason = "bot.py.txt does not end in .py: rename it bot.py."
    assert run(tmp_path, "easy")["left_out"] == [{"path": str(tmp_path / "bo"), "reason": reason}]
    assert run("easy", "hard")["left_out"] == []


@pytest.mark.parametrize(
    "other",
    [
        "import bot\nmove = bot.move(p)",
        'from bot import move\nif __name__ == "__main__":\n    print(move(p))',
        "import bot\nmove = bot.move\ndef test():\n    move(p)",
        "import bot\nmove = bot.choose(p)\nprint(move)",
        "from bot import move\ndef test():\n    assert move(p) == 4",
        "import bot\nmove = int(input())",
        "import bot\nfor move in range(9): pass",
        'import bot\nif __name__ == "__main__":\n    move = bot.move',
        'import bot\n"""\ndef move(position):\n"""',
        "import bot\nmove = bot.move(p)\nprint(move",
        "from bot import *\nprint(move(p))",
        "from bot import *\nplay()",
        "from bot import *\ndef test():\n    assert wins(p)",
        "from turtle import *",
    ],
)
def test_a_script_that_tries_a_bot_does_not_take_its_place(tmp_path, other):
    bots, left_out = hand_in(tmp_path, {"ann/bot.py": MOVE, "ann/try_it.py": other, "bo.py": MOVE})
    assert ([bot.within for bot in bots], left_out) == (["ann/bot.py", "bo.py"], [])


@pytest.mark.parametrize(
    "source",
    [
        "move = lambda position: 4",
        "move = Searcher(3).choose",
        "move = functools.partial(search, depth=3)",
        "from engine import best as move",
        "try:\n    from fast import move\nexcept ImportError:\n    pass",
        "from engine import (\n    a,\n    move,\n)",
        "@cache\ndef \\\n  move(position): pass",
    ],
)
def test_each_way_to_have_a_move(tmp_path, source):
    assert len(hand_in(tmp_path, {"bot.py": source}).bots) == 1


@pytest.mark.parametrize(
    ("draft", "final"),
    [
        ("# copied from final", ""),
        ('"import final"', ""),
        ('if __name__ == "__main__":\n    import final', ""),
        ("import final", "import draft"),
    ],
)
def test_only_a_real_import_makes_a_helper(tmp_path, draft, final):
    files = {"ann/draft.py": f"{draft}\n{MOVE}", "ann/final.py": f"{final}\n{MOVE}", "bo.py": MOVE}
    assert [bot.within for bot in hand_in(tmp_path, files).bots] == [*files]


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("table-{}/bot.py", "table-g / bot"),
        ("week-6-{}/src/bot.py", "week-6-g / bot"),
        ("week-6-noughts-and-crosses-bot-{}/bot.py", "…bot-g / bot"),
        ("week-6-noughts-and-crosses-bot-{}.py", "…bot-g"),
        ("Pupil {0}_10{0}_assignsubmission_file/homework/bot.py", "Pupil g_10g… / bot"),
        ("Week6NoughtsAndCrossesBot{}/bot.py", "…ossesBotg / bot"),
    ],
)
def test_names_keep_the_part_that_differs(tmp_path, pattern, name):
    bots, _ = hand_in(tmp_path, {pattern.format(letter): MOVE for letter in "ghi"} | {"z.py": MOVE})
    names = [player.name for player in players_of(bots)]
    assert (names[0], names[3], len(set(names))) == (name, "z", 4)
    assert not any(each[-1].isdigit() for each in names)


def test_bots_in_one_folder_are_told_apart_by_their_files(tmp_path):
    bots, _ = hand_in(tmp_path, {f"{stem}.py": f'NAME = "hard"\n{MOVE}' for stem in "ab"})
    hard = Player.opponent("hard")
    players = told_apart([hard, hard, *(Player.of_bot(file, NOUGHTS) for file in bots)])
    assert [each.name for each in players] == ["Hard", "Hard 2", "a / hard", "b / hard"]


def test_faces_differ_and_stay_when_the_folder_is_copied(tmp_path):
    names = ["ann.py", "b/bot.py", "c/src/bot.py", "d/src/bot.py"]
    bots, _ = hand_in(tmp_path / "7b", dict.fromkeys(names, MOVE))
    copy = find_bots(shutil.copytree(tmp_path / "7b", tmp_path / "usb" / "copy"), NOUGHTS).bots
    faces = [player.face for player in players_of(bots)]
    assert faces == [player.reloaded().face for player in players_of(copy)]
    assert len(set(faces)) == 4


@pytest.mark.parametrize(
    "text",
    [
        "CORNERS = [move for move in (0, 2)]\ndef choose(p): return 0\nmove = choose",
        "move = lambda position: 0\nprint(move)",
        "def pick(p): return 0\nmove = cache(pick)\nprint(move.cache_info())",
        "def pick(p): return 0\nmove = remembered(pick)\nprint(move(START))",
        "from engine import pick\nmove = functools.lru_cache(None)(pick)\nprint(move)",
        "def move(board, player='X', *, depth=9): pass",
        "def move(*anything): pass",
        "def move(board, player): pass\nmove = adapted(move)",
        "@adapted\ndef move(board, player): pass",
        "def move(board, player): pass\ndef move(position): pass",
        "def move(position:\n    return 4",
        "import functools\nFREE = [move for move in (0, 2)]\nmove = functools.partial(min, [0])",
        'NAME = "Ann"\nfrom engine import move\nif __name__ == "__main__":\n    move(None)',
    ],
)
def test_a_bot_may_come_by_its_move_in_any_way(tmp_path, text):
    bots, left_out = hand_in(tmp_path, {"ann/bot.py": text, "ann/engine.py": "", "bo.py": MOVE})
    assert ([bot.within for bot in bots], left_out) == (["ann/bot.py", "bo.py"], [])


@pytest.mark.parametrize(
    "text", ["from strategy import *", 'NAME = "A"\nfrom strategy import *\nhi()']
)
def test_a_bot_may_import_everything_from_its_strategy(tmp_path, text):
    files = {"ann/bot.py": text, "ann/strategy.py": MOVE, "bo/bot.py": text, "bo/strategy.py": ""}
    bots, left_out = hand_in(tmp_path, files)
    assert [bot.within for bot in bots] == ["ann/bot.py"]
    assert [each.hand_in for each in left_out] == ["bo"]


# How each platform lays out a download: the path of a pupil's file, and their hand-in's name.
LAYOUTS = {
    "classroom": ("Task-20261230-1-001/Task/{pupil} {file}", "{pupil} {file}"),
    "teams": ("Submitted files/{pupil}/Noughts bot/Version 2/{file}", "{pupil}"),
    "moodle": ("{pupil}_7_assignsubmission_file/{file}", "{pupil}_7_assignsubmission_file"),
    "moodle, flat": ("{pupil}_7_assignsubmission_file_{file}",) * 2,
    "canvas": ("{pupil}_LATE_7_1003_{file}",) * 2,
    "github": ("task-submissions/task-{pupil}/{file}", "task-{pupil}"),
}


@pytest.mark.parametrize("wrapper", ["", "download/again/"])
@pytest.mark.parametrize(("path", "name"), LAYOUTS.values(), ids=LAYOUTS)
def test_every_pupil_in_a_download_is_named(tmp_path, wrapper, path, name):
    work = {
        "Pupil A": ("bot.py", MOVE),
        "Pupil B": ("bot.py", MOVE),
        "Pupil C": ("bot.zip", ""),
        "Pupil D": ("bot.py", "def move(board, player): pass"),
        "Pupil E": ("essay.docx", ""),
    }
    files = {wrapper + path.format(pupil=k, file=file): text for k, (file, text) in work.items()}
    if wrapper:
        files |= dict.fromkeys(["download.zip", "__MACOSX/a", ".DS_Store", "marks.csv"], "")
    bots, left_out = hand_in(tmp_path, files)
    names = [name.format(pupil=pupil, file=file) for pupil, (file, _) in work.items()]
    assert ([each.hand_in for each in bots], [each.hand_in for each in left_out]) == (
        names[:2],
        names[2:],
    )
    assert [player.reloaded().bot.file.hand_in for player in players_of(bots)] == names[:2]
    for pupil, player in zip(work, players_of(bots), strict=False):
        assert pupil in player.name


@pytest.mark.parametrize("file", ["bot.py", "bot.zip"])
@pytest.mark.parametrize("path", [path for path, _ in LAYOUTS.values()], ids=LAYOUTS)
def test_a_late_hand_in_is_named_by_its_whole_path(tmp_path, path, file):
    path = path.format(pupil="Pupil A", file=file)
    bots, left_out = hand_in(tmp_path, {path: MOVE})
    assert [each.hand_in for each in (*bots, *left_out)] == [path]


def test_a_late_hand_in_is_still_alone_with_its_helper_test_and_readme(tmp_path):
    files = {"ann/bot.py": f"import tools\n{MOVE}", "ann/tools.py": "", "ann/README.md": ""}
    files["ann/try_it.py"] = "import bot"
    assert [bot.hand_in for bot in hand_in(tmp_path, files).bots] == ["ann/bot.py"]
    (bot,) = find_bots(tmp_path / "ann", NOUGHTS, one_of_several=True).bots
    assert bot.hand_in == "ann/bot.py"


def test_labels_keep_the_pupil_among_versions_and_other_homework(tmp_path):
    files = {
        "Pupil A/Maze/Version 1/maze.py": "def move(x, y): pass",
        "Pupil A/Noughts bot/Version 1/bot.py": MOVE,
        "Pupil A/Noughts bot/Version 2/bot.py": MOVE,
        "Pupil A/Quiz/Version 1/quiz.py": "print(",
        "Pupil B/Noughts bot/Version 2/bot.py": MOVE,
    }
    bots, left_out = hand_in(tmp_path, files)
    assert [player.name for player in players_of(bots)] == [
        "Pupil A / Version 1 / bot",
        "Pupil A / Version 2 / bot",
        "Pupil B / bot",
    ]
    assert list(short_paths(bots).values()) == [
        "Pupil A/Version 1",
        "Pupil A/Version 2",
        "Pupil B/…/bot.py",
    ]
    assert not left_out


def test_other_homework_does_not_hide_why_a_bot_is_missing(tmp_path):
    files = {
        "ann.py": MOVE,
        "bo/Maze/maze.py": "def move(x, y): pass",
        "bo/Noughts/Version 1/bot.py": "def move(board, player): pass",
        "bo/Noughts/Version 2/bot.zip": "",
    }
    (left_out,) = hand_in(tmp_path, files).left_out
    assert "bot.py has def move(board, player)" in left_out.reason
    assert "bot.zip is an archive" in left_out.reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("def move(board, player): pass", "bot.py has def move(board, player): it needs def move("),
        ("def move(): pass", "has def move():"),
        ("def move(board, *, player): pass", "has def move(board, *, player):"),
        ("@cache\ndef move(board, player): pass", "has def move(board, player):"),
        ("def move(x, y): pass\nmove = int(input())", "has def move(x, y):"),
        ("def pick(a, b): pass\nmove = pick", "has def pick(a, b):"),
        ("move = lambda a, b: 0", "has move = lambda a, b:"),
        ("def move(board, player)\n    pass", "has def move(board, player):"),
        ("print(", "bot.py has no move function, and cannot run: SyntaxError"),
        ("\0\ud800", "bot.py cannot be used: it holds null bytes; save it as UTF-8."),
    ],
)
def test_other_homework_is_no_bot_and_says_why(tmp_path, text, reason):
    (tmp_path / "bo").mkdir()
    (tmp_path / "bo" / "bot.py").write_bytes(text.encode(errors="surrogatepass"))
    bots, (left_out,) = hand_in(tmp_path, {"ann.py": MOVE})
    assert (len(bots), left_out.hand_in) == (1, "bo")
    assert reason in left_out.reason


@pytest.mark.parametrize(
    "text", [f"import helper\n{MOVE}", "from helper import *", "def move(p):\n    import helper"]
)
def test_a_helper_that_the_download_renamed_is_named(tmp_path, text):
    files = {"ann_1002_bot.py": text, "ann_1003_helper.py": "", "bo_1005_helper.py": ""}
    (bot,), left_out = hand_in(tmp_path, files)
    assert "may be a helper that the download renamed" in left_out[0].reason
    words = "no module called helper; the download may have renamed it ann_1003_helper.py"
    with pytest.raises(BotError, match=words):
        Bot(bot, NOUGHTS).choices(NOUGHTS.start)
