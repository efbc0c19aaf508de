"""The questions that come before a game under way, or its prize, is given up."""

from game.core.text import plural
from game.play.match import Match
from game.play.stakes import Prize
from game.ui.kit import Action
from game.ui.scenes.dialog import Answer, Dialog
from game.ui.scenes.scene import Host

_PLAY_ON = Answer("cancel", "PLAY ON")
_COST_OF_HELP = {
    Prize.STAR: "This game will then earn no star.",
    Prize.LEVEL: "This game will then be practice: a win won't beat the level.",
}


def ask_before_help(host: Host, match: Match, name: str, give_help: Action) -> None:
    answers = [_PLAY_ON, Answer("help", f"USE {name.upper()}", give_help)]
    host.push(Dialog(host, f"Use {name}?", _COST_OF_HELP[match.stakes.prize], answers))


def ask_to_resign(host: Host, resign: Action) -> None:
    message = "It counts as a loss. The review then shows how the game went."
    host.push(Dialog(host, "Resign?", message, [_PLAY_ON, Answer("resign", "RESIGN", resign)]))


def ask_to_restart(host: Host, match: Match, restart: Action) -> None:
    if not match.human_has_moved:
        restart()
        return
    message = f"This game is {plural(len(match.moves), 'move')} in. Restarting wipes the board."
    answers = [_PLAY_ON, Answer("restart", "RESTART", restart)]
    host.push(Dialog(host, "Start again?", message, answers))


def ask_to_replace(host: Host, kept: Match, begin: Action, continue_kept: Action) -> None:
    """Before a new game takes the place of the one that Continue would open."""

    def resign_and_begin() -> None:
        host.saves.resign_game(kept)
        begin()

    message = f"The game “{kept.title}” is {plural(len(kept.moves), 'move')} in. "
    go_on = Answer("continue", "CONTINUE IT", continue_kept)
    if host.saves.leaving_loses(kept):
        message += "Starting a new one resigns it, and records a loss."
        answers = [go_on, Answer("new", "NEW GAME", resign_and_begin)]
    else:
        message += "A new one takes its place as soon as you move."
        answers = [Answer("new", "NEW GAME", begin), go_on]
    answers.append(Answer("cancel", "CANCEL"))
    host.push(Dialog(host, "Replace your unfinished game?", message, answers))
