"""The stops that have a bot."""

from collections.abc import Iterator

from game.play.games import NOUGHTS
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.thinking.set_up import SetUpScene
from game.ui.scenes.workshop.arena import ArenaScene
from tools.driver import Driver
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
        path.read_text().replace(
            "return position.moves", 'print("I am", position.turn)\n    return position.move'
        )
    )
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
    driver.click("back", "back", "arena", "columns forth", "rows forth")
    arena = top(driver, ArenaScene)
    driver.until(lambda: (10, 10) in arena.refusals)
    driver.hover("10 1")
    yield "arena-bots"
