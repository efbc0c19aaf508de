"""What a second window opens on, since only one can own the saves."""

from game.ui.scenes.dialog import Answer, Dialog
from game.ui.scenes.scene import Host


class GuestDialog(Dialog):
    def __init__(self, host: Host) -> None:
        message = "Your progress is in its other window. A guest can play here, with nothing kept."
        answers = Answer("quit", "QUIT", host.quit), Answer("guest", "PLAY AS A GUEST")
        super().__init__(host, "The game is already open", message, answers)

    def back(self) -> None:
        self.host.quit()
