"""A large card on the menu, above a game's opponents, that draws itself and leads to a screen."""

from abc import ABC, abstractmethod

from game.ui.kit import Box, Canvas, Look, Widget
from game.ui.scenes.scene import Host

FOOT_HEIGHT = 66  # A card's own buttons go here. A click anywhere above chooses the card.


class FeatureCard(ABC):
    id: str

    def __init__(self, host: Host, box: Box) -> None:
        self.host, self.box = host, box

    @property
    @abstractmethod
    def play_label(self) -> str:
        """What the menu's main button says while this card is chosen."""

    @abstractmethod
    def play(self) -> None: ...

    @abstractmethod
    def draw(self, canvas: Canvas, look: Look) -> None:
        """Everything inside the card's panel."""

    def widgets(self) -> list[Widget]:
        return []
