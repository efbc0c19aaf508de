"""What a click on a creature offers."""

from functools import partial

from game.lab.anatomy import Anatomy
from game.noughts.net.network import Net
from game.play.nets import AnyNet
from game.ui.scenes.dialog import Answer, Dialog
from game.ui.scenes.match.launchers import play_net
from game.ui.scenes.scene import Host
from game.ui.scenes.thinking.scene import look_inside


def offer_creature(host: Host, net: AnyNet, anatomy: Anatomy | None) -> None:
    """A 3×3 net can be played or looked inside. An Ultimate net is played at once."""
    if not isinstance(net, Net):
        play_net(host, net)
        return
    answers = [
        Answer("play", "PLAY IT", partial(play_net, host, net)),
        Answer("inside", "LOOK INSIDE", partial(look_inside, host, net, anatomy)),
        Answer("cancel", "CANCEL"),
    ]
    message = "This creature is a neural net. Play against it, or see how it picks a square."
    host.push(Dialog(host, net.name, message, answers))
