"""The shelf: nets that were saved or imported, one ordinary net file each."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from game.noughts.net.file import dump_net, parse_net
from game.noughts.net.network import Net
from game.store.envelope import Codec
from game.store.files import unused_name
from game.store.savefile import Notices, SaveFile

NET = Codec("net", lambda net: dump_net(net).encode(), parse_net)


class ShelvedNet(NamedTuple):
    net: Net
    path: Path
    saved: bool  # If not, it lasts until the game closes.


class Shelf:
    def __init__(self, folder: Path, notices: Notices) -> None:
        self.folder = folder
        self._notices = notices
        self._nets: dict[Path, ShelvedNet] = {}

    def nets(self) -> list[ShelvedNet]:
        """Newest first, with any that another copy of the game has added."""
        try:
            paths = sorted(self.folder.glob("*.json"), key=lambda path: path.lstat().st_mtime)
        except OSError:
            paths = []
        for path in paths:
            if path not in self._nets and (net := SaveFile(path, NET, self._notices).load()):
                self._nets[path] = ShelvedNet(net.named(path.stem), path, saved=True)
        return list(reversed(self._nets.values()))

    def add(self, net: Net) -> ShelvedNet:
        """The file is named after its content, so it never replaces a different net."""
        # Only these characters reach the file system, whatever the net is called.
        stem = "-".join(re.findall("[a-z0-9]+", net.name.lower().replace(",", ""))) or "net"
        path = self.folder / f"{stem}-{hashlib.sha256(NET.dump(net)).hexdigest()[:8]}.json"
        self.nets()
        self._nets.pop(path, None)
        self._nets[path] = ShelvedNet(net, path, SaveFile(path, NET, self._notices).save(net))
        return self._nets[path]

    def remove(self, shelved: ShelvedNet) -> None:
        """Move it to a `removed` folder, from which it can be imported again. May raise OSError."""
        if shelved.path.exists():
            removed = self.folder / "removed"
            removed.mkdir(exist_ok=True)
            shelved.path.rename(unused_name(removed / shelved.path.name))
            SaveFile(shelved.path, NET, self._notices).discard()
        self._nets.pop(shelved.path, None)
