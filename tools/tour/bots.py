"""The stops that have a bot."""

from collections.abc import Iterator

from game.play.games import NOUGHTS
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.thinking.set_up import SetUpScene
from game.ui.scenes.workshop.tournament.final import ChampionsScene, FinalScene
from game.ui.scenes.workshop.tournament.scene import TournamentScene
from tools.driver import Driver
from tools.tour.pupils import hand_in
from tools.tour.steps import marked_card, top


def new_bot(driver: Driver) -> Iterator[str]:
    driver.click("workshop", "bots")
    yield "bots-none"
    driver.click("new")
    yield "bot-written"
    driver.click("ok")
    yield "bots"
    driver.click("card noughts")
    yield "bot-consent"
    driver.click("run")
    yield "card-begun"
    path = marked_card(driver).bot.file.path
    yield "card"
    driver.click("back", "card ultimate")
    yield "card-ultimate-begun"
    marked_card(driver)
    yield "card-ultimate"
    path.write_text(
        path.read_text(encoding="utf-8").replace(
            "return position.moves", 'print("I am", position.turn)\n    return position.move'
        ),
        encoding="utf-8",
    )
    driver.click("run")
    marked_card(driver)
    yield "card-ultimate-forfeits"
    driver.click("back", "card noughts")
    marked_card(driver)
    yield "card-forfeits"
    path.write_text("def move(position)\n", encoding="utf-8")
    driver.click("run")
    marked_card(driver)
    yield "card-failed"


def bots_at_play(driver: Driver) -> Iterator[str]:
    bots = driver.app.saves.bots
    bots.folder.mkdir(parents=True)
    for name, source in {
        "broken": 'GAMES = ["noughts"]\ndef move(position)\n    return 4',
        "corner": 'NAME = "Zoë"\ndef move(position):\n    return position.moves[0]',
        "dice": "import random\ndef move(position):\n    return random.choice(position.moves)",
    }.items():
        (bots.folder / f"{name}.py").write_text(source, encoding="utf-8")
    broken, corner, dice = bots.players(NOUGHTS)
    driver.click("workshop", "bots")
    yield "bots-broken"
    driver.click("play noughts", "run", "square 4")
    top(driver, Dialog)
    yield "bot-failed"
    driver.click("wait")
    yield "bot-waiting"
    driver.click("back", "back", "back", "page forth", corner.kind)
    yield "menu-bots"
    driver.click("ultimate")
    yield "menu-ultimate-with-bots"
    driver.click("noughts", "workshop", "thinking", "set up", "clear", "ask")
    position = top(driver, SetUpScene)
    driver.click(dice.kind, "run")
    driver.until(lambda: {broken.kind, dice.kind} <= set(position.answers))
    yield "position-bots"
    driver.drop(bots.folder / "dice.py")
    driver.click("card noughts")
    marked_card(driver)
    yield "card-sampled"


def tournament(driver: Driver) -> Iterator[str]:
    driver.click("workshop", "tournament")
    scene = top(driver, TournamentScene)
    yield "tournament-new"
    driver.drop(hand_in(driver.app.saves.folder / "7b"))
    yield "tournament-consent"
    driver.click("run", "entrant hard")
    yield "tournament-entrants"
    driver.click("left out")
    yield "tournament-left-out"
    driver.click("back", "marks")
    yield "marks-new"
    driver.click("main")
    driver.until(lambda: scene.marked and scene.marked.folder.exists)
    yield "marks-running"
    driver.until(lambda: not scene.running)
    yield "marks"
    driver.click("entrants", "main")
    board = scene.board
    assert board
    driver.until(lambda: board.progress > 0.3)
    driver.click("pairings")
    yield "tournament-running"
    driver.click("standings")
    driver.until(lambda: not scene.running)
    driver.wait(2)
    yield "tournament"
    driver.click("margins")
    yield "tournament-margins"
    driver.click("pairings")
    driver.hover("0 1")
    yield "tournament-pairings"
    driver.click("0 1")
    driver.hover("game 0")
    yield "tournament-games"
    driver.click("back", "main")
    final = top(driver, FinalScene)
    driver.until(lambda: len(final.table.match.moves) == 4)
    driver.click("pause")
    yield "tournament-final"
    driver.click("pause")
    top(driver, ChampionsScene)
    yield "tournament-champion"
    driver.click("standings", "entrants", "game ultimate", "main")
    driver.until(lambda: scene.board and scene.board.played > 50)
    driver.click("stop")
    driver.until(lambda: not scene.running)
    driver.wait(2)
    yield "tournament-partial"
    driver.click("marks", "main")
    driver.until(lambda: scene.marked and scene.marked.folder.marks_written > 3)
    driver.click("stop")
    driver.until(lambda: not scene.running)
    yield "marks-ultimate"
