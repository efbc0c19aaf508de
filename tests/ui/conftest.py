import os

import pytest

from tools.driver import Driver


class Game(Driver):
    def reopen(self):
        folder = self.app.saves.folder
        self.app.close()
        self.__init__(folder)

    @property
    def scene(self):
        return self.app.scene

    @property
    def cells(self):
        return self.scene.match.position.cells

    def writings(self):
        canvas = self.app.display.canvas()
        canvas.writings = written = []
        self.picture()
        canvas.writings = None
        return written

    def words(self):
        return " ".join(writing.text for writing in self.writings())


@pytest.fixture
def game(home, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)  # tests/store sees to durability.
    game = Game(home)
    game.app.rng.seed(1)
    yield game
    game.app.close()
