"""A class's folder, dropped or pasted on any screen."""

from pathlib import Path

from game.core.errors import NoughtsError
from game.play.bots.folder import find_bots
from game.play.games import GAMES
from game.ui.scenes.scene import Host
from game.ui.scenes.workshop.tournament.scene import TournamentScene


def enter_folder(host: Host, folder: Path) -> None:
    """Show the tournament, with this folder's bots. Folders dropped together share one question."""
    scene = next((each for each in host.stack if isinstance(each, TournamentScene)), None)
    is_asking = scene and host.stack[-1].is_dialog and host.stack[-2] is scene
    folders = [*scene.offered, folder] if scene and is_asking else [folder]
    games = sorted(GAMES.values(), key=lambda game: game.id != host.preferences.game)
    for game in games:
        found = (find_bots(each, game, len(folders) > 1) for each in folders)
        if files := {file.path: file for each in found for file in each.bots}:
            break
    else:
        reasons = [each.reason for each in find_bots(folder, games[0]).left_out[:3]]
        first = f"there is no bot in {folder}. A bot is a .py file that has a move function."
        raise NoughtsError("\n\n".join([first, *reasons]).removesuffix("."))
    while host.stack[-1].is_dialog or (scene and host.stack[-1] is not scene):
        host.pop()
    if not scene:
        host.push(scene := TournamentScene(host))
        scene.tab = "entrants"
    scene.offer_folders(folders, game, list(files.values()))
