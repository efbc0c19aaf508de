from itertools import islice

import pytest

from game.cli import main, nemesis
from game.lab.nemesis import all_levels
from game.play.games import ULTIMATE
from game.play.nets import dump_net
from game.play.notation import write_game
from game.ultimate.exam import faulty_moves
from tests.support import SAMPLES, agent_named
from tests.ui.nemeses import TAUGHT, WHOLE
from tests.ultimate.games import THROWN_AWAY, random_game


@pytest.mark.long
def test_it_writes_levels_with_no_lost_games(ask, tmp_path):
    folder = tmp_path / "new" / "ladder"
    answer = ask("nemesis", "--seed", TAUGHT.seed, "--levels", 2, "--out", folder)
    files, levels = sorted(folder.iterdir()), [*islice(all_levels(TAUGHT.seed, {}), 2)]
    assert answer == {
        "seed": TAUGHT.seed,
        "levels": [
            {
                "level": level.number,
                "generation": level.generation,
                "nodes": 0,
                "file": str(file),
                "lesson": None,
            }
            for level, file in zip(levels, files, strict=True)
        ],
    }
    assert [file.read_text(encoding="utf-8") for file in files] == [
        dump_net(each.net) for each in levels
    ]


def test_asked_for_more_it_writes_all_and_keeps_what_was_there(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr(nemesis, "all_levels", lambda *_: iter(WHOLE.levels))
    (tmp_path / "level-02.json").write_text("mine", encoding="utf-8")
    for _ in range(2):
        assert main(["nemesis", "--levels", str(10**30), "--out", str(tmp_path)]) == 0
    assert "4000000" in capsys.readouterr().out
    budgets = [agent_named(file, ULTIMATE).nodes for file in sorted(tmp_path.glob("*.json"))]
    assert budgets == [level.nodes for level in WHOLE.levels]
    assert [file.read_text(encoding="utf-8") for file in tmp_path.glob("*.bak")] == ["mine"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--levels", 0), "--levels must be 1 or more"),
        (("--seed", -1), "--seed must be from 0"),
        (("--workers", 0), "--workers must be from 1"),
        (("--out", ""), "name is empty"),
        (("--out", __file__), "it is a file"),
        (("--lost", ""), "name is empty"),
        (("--lost", "missing.txt"), "no such file"),
        (("--lost", SAMPLES), "it is a folder"),
    ],
)
def test_bad_flags_are_refused_before_any_work(refusal, tmp_path, flags, cause):
    assert cause in refusal("nemesis", "--out", tmp_path / "ladder", *flags)
    assert not (tmp_path / "ladder").exists()


@pytest.mark.long
def test_a_lesson_is_borne_out_by_the_files(ask, tmp_path):
    game, lost = TAUGHT.lost_games[1], tmp_path / "lost.txt"
    lost.write_text(write_game(game), encoding="utf-8")
    answer = ask("nemesis", "--seed", TAUGHT.seed, "--levels", 2, "--out", tmp_path, "--lost", lost)
    first, second = answer["levels"]
    lesson = second["lesson"]
    assert (first["lesson"], list(lesson)) == (None, ["board", "played", "now", "cause"])
    position = ULTIMATE.parse(lesson["board"])
    assert (*position.history, lesson["played"]) == game[: position.marks + 1]
    before, after = (
        [choice.square for choice in agent_named(level["file"], ULTIMATE).choices(position)]
        for level in (first, second)
    )
    assert lesson["played"] in set(before) - set(after)
    assert lesson["now"] == after[0]
    assert set(faulty_moves(position, lesson["cause"])) & {lesson["played"], *after} == {
        lesson["played"]
    }
    written = (tmp_path / "level-02.json").read_text(encoding="utf-8")
    assert written == dump_net(TAUGHT.levels[1].net)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_lost_games_are_read_as_people_save_them(ask, tmp_path, monkeypatch, encoding, newline):
    given, lost, line = [], tmp_path / "lost.txt", write_game(THROWN_AWAY)
    monkeypatch.setattr(
        nemesis, "all_levels", lambda _seed, games, _workers: given.append(games) or WHOLE.levels
    )
    lost.write_bytes(newline.join(["", line, " \t", line.replace(" ", ", "), ""]).encode(encoding))
    ask("nemesis", "--levels", 1, "--out", tmp_path, "--lost", lost)
    assert given == [{2: THROWN_AWAY, 4: THROWN_AWAY}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("40 0", "illegal"),
        ("forty", "not a number"),
        ("40 36", "unfinished"),
        ("start", "unfinished"),
        (
            next(str(end) for seed in range(99) if not (end := random_game(seed)[-1]).winner),
            "drawn",
        ),
    ],
    ids=lambda text: text[:10],
)
def test_a_game_that_nobody_lost_is_refused_by_its_line(refusal, tmp_path, line, cause):
    lost = tmp_path / "lost.txt"
    lost.write_text(f"{write_game(THROWN_AWAY)}\n\n{line}\n", encoding="utf-8")
    message = refusal("nemesis", "--levels", 1, "--out", tmp_path / "ladder", "--lost", lost)
    assert "line 3 of" in message
    assert cause in message
    assert not (tmp_path / "ladder").exists()
