"""The dialogs that take a net out of the lab."""

from functools import partial

from game.play.nets import AnyNet, dump_net
from game.ui.scenes.dialog import Answer, Dialog, copy
from game.ui.scenes.scene import Host


def export(host: Host, net: AnyNet) -> None:
    message = f"Save {net.name} as a file, which also adds it to Your nets, or copy it."
    answers = [
        Answer("save", "SAVE A FILE", partial(_save, host, net)),
        Answer("copy", "COPY", partial(copy, host, dump_net(net))),
        Answer("cancel", "CANCEL"),
    ]
    host.push(Dialog(host, "Export the champion", message, answers))


def _save(host: Host, net: AnyNet) -> None:
    shelved = host.saves.shelf.add(net)
    if shelved.saved:
        title, message = "Saved", f"{net.name} is in Your nets, and in the file\n{shelved.path}"
        extra = Answer("copy path", "COPY PATH", partial(copy, host, str(shelved.path)))
    else:
        title = "Not saved"
        message = (
            f"{shelved.path.parent} cannot be written, so the net stays in Your nets only "
            "until the game closes. You can still copy it."
        )
        extra = Answer("copy", "COPY", partial(copy, host, dump_net(net)))
    host.push(Dialog(host, title, message, [Answer("ok", "OK"), extra]))
