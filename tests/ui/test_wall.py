"""The lab's wall, and the view of tiles that it is made of."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.core.agent import chances
from game.lab.report import report
from game.lab.skills import skill_exam
from game.noughts.agents.neural import NetAgent
from game.noughts.exam import is_right
from game.ui.kit import Box
from game.ui.scenes.lab import close_up
from game.ui.scenes.lab.learning import Learning, describe_skills
from game.ui.scenes.lab.show import GEARS
from game.ui.views.tile_wall import TileWall
from tests.support import evolved
from tools.driver import FRAME
from tools.tour.steps import learning_of, next_beat, open_lab, report_of, run_flat_out, step_until


def at_generation(game, generation, recipe="swift", **knobs):
    lab = open_lab(game, recipe, **knobs)
    step_until(game, lab, lambda learning: learning.report.generation == generation)
    game.wait(4)
    return lab


def looks_full(canvas, wall):
    colours = (canvas.surface.get_at(canvas.to_pixel(tile.centre)) for tile in wall.tiles)
    return [colour.g > colour.r + 40 for colour in colours]


def point_at(game, box):
    position = game.app.display.canvas().to_pixel(box.centre)
    game.send(pygame.MOUSEMOTION, pos=position, buttons=(0, 0, 0))


@pytest.mark.parametrize("counts", [[1], [300], [298, 199, 26, 37, 33]])
def test_tiles_keep_to_their_rows_and_can_all_be_pointed_at_and_reached(counts):
    box = Box(50, 60, 580, 350)
    wall = TileWall(box, counts, least_height=24)
    rows = np.repeat(np.arange(len(counts)), counts)
    for number, (tile, row) in enumerate(zip(wall.tiles, rows, strict=True)):
        assert pygame.FRect(box.inset(-0.1)).contains(wall.rows[row])
        assert pygame.FRect(wall.rows[row].inset(-0.1)).contains(tile)
        assert wall.tile_at(tile.centre) == number
        if (below := wall.neighbour(number, 0, 1)) is not None:
            assert 0 < wall.tiles[below].y - tile.y < 3 * tile.height
    assert wall.tile_at((0, 0)) is wall.neighbour(0, 0, -1) is wall.neighbour(0, -1, 0) is None


def test_a_tile_flips_both_ways_and_only_a_whole_one_looks_full(game):
    canvas, wall = game.app.display.canvas(), TileWall(Box(100, 100, 200, 50), [4])

    def green_pixels():
        canvas.surface.fill((0, 0, 0))
        wall.draw(canvas)
        pixels = (
            pygame.surfarray.array3d(canvas.surface.subsurface(canvas.rect(tile)))
            for tile in wall.tiles
        )
        return [np.count_nonzero(each[..., 1] / 2 > each[..., 0]) for each in pixels]

    wall.show([0, 0.01, 0.99, 1], animate=False)
    empty, little, most, full = green_pixels()
    assert 0 == empty < little < most < full
    assert not wall.update(FRAME)
    wall.show([1, 0, 1, 0])
    assert green_pixels()[0] == 0
    while wall.update(FRAME):
        pass
    assert [green > most for green in green_pixels()] == [True, False, True, False]


def test_the_wall_takes_the_stage_in_the_fast_gears_and_a_click_swaps_it(game):
    lab = open_lab(game)
    assert not lab.controls.find("wall")
    lab = at_generation(game, 3)
    assert lab.controls.find("wall")
    assert not lab.controls.find("creature 0")
    game.click("swap")
    assert lab.controls.find("creature 0")
    assert "THE EXAM" in game.words()
    game.click("swap")
    assert "THE POPULATION" in game.words()
    next_beat(game, lab)
    assert "die out" in game.words()


@pytest.mark.long
@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_tiles_on_the_screen_are_the_champions_answers(game, reduced_motion):
    lab = at_generation(game, 4)
    game.app.prefer(reduced_motion=reduced_motion)
    before = learning_of(game, lab).fills
    step_until(game, lab, lambda learning: (learning.fills != before).any())
    game.wait(FRAME if reduced_motion else 2)
    learning, wall = learning_of(game, lab), lab.population.wall.large
    agent, exam = NetAgent(learning.report.champion_net()), learning.exam
    firsts = np.unique(exam.tile_of, return_index=True)[1]
    game.picture()
    expected = [is_right(agent, exam.position(question)) for question in firsts]
    assert looks_full(game.app.display.canvas(), wall) == expected
    assert f"{learning.report.champion.standing.score:,} of 4,298 right" in game.words()
    game.wait(5)
    assert not lab.update(FRAME)


@pytest.mark.long
def test_what_was_just_learned_was_wrong_before_and_is_right_now(game):
    lab, champions = open_lab(game), []
    step_until(
        game, lab, lambda now: champions.append(now.report.champion_net()) or len(champions) > 9
    )
    game.wait(4)
    learning = learning_of(game, lab)
    question, before, after, generation = learning.example
    position, right = learning.exam.position(question), learning.exam.right_moves(question)
    assert before in chances(NetAgent(champions[generation - 1]), position)
    assert after in chances(NetAgent(champions[-1]), position)
    assert (before in right, after in right) == (False, True)
    assert f"JUST LEARNED: {learning.exam.skill(question).doing.upper()}" in game.words()
    assert "before after" in game.words()
    learning.follow(replace(learning.report, generation=500))
    learning.update(3)
    assert "LEARNED EARLIER" in game.words()


def test_pointing_at_a_partly_right_tile_shows_a_way_round_that_is_wrong(game):
    lab = at_generation(game, 1, "classic")
    learning, tiles = learning_of(game, lab), lab.population.wall.large.tiles
    tile = int(np.flatnonzero(learning.fills == 3 / 8)[0])
    point_at(game, tiles[tile])
    assert "PARTLY RIGHT" in game.words()
    assert "Right in 3 of its 8 turns and mirrors" in game.words()
    shown = close_up.of_tile(learning, tile)
    *others, own = shown.moves
    position = learning.exam.position(shown.question)
    assert own.square in chances(NetAgent(learning.report.champion_net()), position)
    assert [move.square for move in others] == list(learning.exam.right_moves(shown.question))


@pytest.mark.long
def test_the_keys_reach_the_tiles_and_leave_them(game):
    lab = at_generation(game, 2)
    learning = learning_of(game, lab)
    while lab.controls.focus != "wall":
        game.press(pygame.K_TAB)
    game.press(pygame.K_RETURN)
    tile = learning.wrong_tiles[learning.wrong_tiles > 0][0]
    assert close_up.of_tile(learning, tile).caption in game.words()
    game.press(*[pygame.K_RIGHT] * int(np.flatnonzero(learning.fills[tile:])[0]))
    assert "It gets this one right." in game.words()
    game.press(*[pygame.K_DOWN] * 19)
    assert lab.controls.focus != "wall"


@pytest.mark.long
def test_the_last_few_are_counted_down_and_the_last_leads_into_the_celebration(game, monkeypatch):
    lab, sounds = open_lab(game), []
    monkeypatch.setattr(game.app, "sound", sounds.append)
    step_until(game, lab, lambda learning: learning.is_nearly_there, stride=10)
    assert f"Only {len(learning_of(game, lab).wrong_tiles)} tiles to go" in game.words()
    assert "countdown" in sounds
    run_flat_out(game, lab, lambda report: report.finished)
    assert "Every tile is right" in game.words()
    assert sounds[-1] == "fanfare"
    game.wait(2)
    assert "TRY TO BEAT IT" in game.words()


@pytest.mark.long
def test_duel_says_that_it_never_sees_the_exam_and_counts_its_mistakes(game):
    lab = open_lab(game, "duel")
    run_flat_out(game, lab, lambda report: report.finished)
    game.wait(2)
    wrong = 4298 - report_of(game, lab).champion.standing.score
    assert wrong > 1000
    assert f"{wrong:,} of the exam's 4,298 positions wrong" in game.words()
    game.click("swap")
    game.wait(5)
    assert f"Yet it gets {wrong:,} positions wrong" in game.words()
    assert "Duel's nets never see" in game.words()


def test_tinys_fresh_noise_is_not_said_to_have_learned():
    learning = Learning(skill_exam("noughts"), report(evolved("tiny", 0)))
    for later, has_learned in (
        (evolved("tiny", 9), True),
        (evolved("tiny", 0, hidden=(96,)), False),
    ):
        learning.follow(report(later))
        learning.update(9)
        assert bool(learning.example) == has_learned


@pytest.mark.parametrize(
    ("shares", "sentence"),
    [
        ((0.52, 0.89, 0.1, 0.1, 0.1), "So far it takes a win about 5 times in 10."),
        ((0.91, 0.89, 0.1, 0.1, 0.1), "It nearly always takes a win."),
        ((1, 0.91, 0.1, 0.1, 0.95), "It nearly always takes a win, blocks and plans ahead."),
        ((1, 1, 0.5, 1, 1), "It is nearly always right, except at making a fork."),
        ((0.95,) * 5, "It is nearly always right, in every row."),
    ],
)
def test_the_sentence_claims_only_what_the_rows_show(shares, sentence):
    assert describe_skills(skill_exam("noughts").skills, shares) == sentence


def test_the_sentence_waits_with_good_news_but_takes_a_claim_back_at_once():
    young, old = (report(evolved("swift", generation, 3)) for generation in (0, 20))
    learning = Learning(skill_exam("noughts"), young)
    for shown, seconds, claims in ((old, 0, False), (old, 2, True), (young, 0, False)):
        learning.follow(shown)
        learning.update(seconds)
        assert ("nearly always takes a win" in learning.sentence) == claims


@pytest.mark.long
@pytest.mark.parametrize("recipe", ["swift", "ultimate"])
def test_every_tiles_close_up_fits(game, recipe):
    lab = at_generation(game, 0, recipe, population=4)
    game.resize((960, 600))
    learning, canvas = learning_of(game, lab), game.app.display.canvas()
    canvas.writings = written = []
    for tile in range(len(learning.fills)):
        close_up.draw_close_up(canvas, learning, shown := close_up.of_tile(learning, tile))
    exam = learning.exam
    faults = {
        exam.why_wrong(question, move)
        for question in range(len(exam.tile_of))
        for move in set(exam.position(question).moves) - set(exam.right_moves(question))
    }
    for fault in faults:
        close_up.draw_close_up(canvas, learning, shown._replace(caption=fault))
    assert [writing.text for writing in written if writing.cut] == []


@pytest.mark.long
def test_a_run_that_is_watched_pointed_at_and_swapped_ends_as_one_that_is_not(game):
    lab = open_lab(game)
    lab.show.paused, lab.show.chosen_gear = False, len(GEARS) - 2

    def fidget():
        if lab.controls.find("swap"):
            game.click("swap")
        if lab.controls.find("wall"):
            game.hover("wall")
        game.picture()
        return lab.show.over

    game.until(fidget)
    alone = evolved("swift", 5000, 3)
    assert lab.show.ranked.generation == alone.generation
    assert np.array_equal(lab.show.ranked.champion.genes, alone.champion.genes)


@pytest.mark.long
def test_reset_starts_slowly_again_but_another_run_keeps_the_speed(game):
    lab = open_lab(game)
    run_flat_out(game, lab, lambda report: report.finished)
    game.wait(2)
    game.click("again")
    assert lab.show.gear == len(GEARS) - 1
    run_flat_out(game, lab, lambda report: report.generation)
    game.click("reset", "confirm")
    assert (report_of(game, lab).generation, lab.show.gear) == (0, 0)
