"""What the line across the top of the lab says about the run, and in which colour."""

from game.lab.recipes import RECIPES
from game.ui.kit import theme
from game.ui.scenes.lab.session import Session


def banner(session: Session) -> tuple[str, theme.Colour]:
    report, lesson = session.report, RECIPES[session.orders.recipe].lesson
    if session.crashed:
        return (
            (
                "Training stopped unexpectedly. It can resume from its last save, a few "
                "seconds before."
            ),
            theme.BAD,
        )
    if report is None:
        return lesson, theme.QUIET
    if report.finished:
        return (
            (
                f"Perfect! In {report.champion.generation:,} generations, random nets became "
                "one that gets all 4,298 positions right. Nobody can beat it. Could fewer "
                f"than {report.champion.body.hidden} neurons do the same?"
            ),
            theme.GOOD,
        )
    if report.chasing:
        best = report.attempt.best
        record = (
            f"Record: perfect with {report.champion.body.hidden} neurons. Now trying "
            f"{best.body.hidden}: {best.grade.score:,} right so far."
        )
        return (
            f"{record} {report.stall or lesson}",
            theme.ACCENT if report.stall else theme.GOOD,
        )
    return (report.stall, theme.ACCENT) if report.stall else (lesson, theme.QUIET)
