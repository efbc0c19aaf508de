"""The shelf, which the screen calls "Your nets": one ordinary net file for each saved net."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.core.errors import FormatError
from game.core.text import clean_name, parse_json, read_file
from game.play.nets import AnyNet, dump_net, notice_of, parse_net
from game.store.envelope import Codec
from game.store.files import move_to_removed, unused_name
from game.store.savefile import MAX_BYTES, Notices, SaveFile

NET = Codec("net", lambda net: dump_net(net).encode(), parse_net)


class ShelvedNet(NamedTuple):
    net: AnyNet
    path: Path
    saved: bool  # If not, `flush` tries again.


class Shelf:
    def __init__(self, folder: Path, notices: Notices) -> None:
        self.folder = folder
        self._notices = notices
        self._nets: dict[Path, ShelvedNet] = {}
        self._passed_over: set[tuple[Path, float]] = set()  # Each is mentioned only once.

    def nets(self) -> list[ShelvedNet]:
        """Newest first, as the folder is now, with any that are still to be saved."""
        try:
            files = {path: path.lstat().st_mtime for path in self.folder.glob("*.json")}
        except OSError:
            files = {}
        self._nets = {
            path: each for path, each in self._nets.items() if path in files or not each.saved
        }
        for path in sorted(files, key=files.__getitem__):
            if path in self._nets or (path, files[path]) in self._passed_over:
                continue
            if net := self._load(path):
                self._nets[path] = ShelvedNet(net.named(path.stem), path, saved=True)
                self._mention(self._nets[path].net)
            else:
                self._passed_over.add((path, files[path]))
        return list(reversed(self._nets.values()))

    def add(self, net: AnyNet) -> ShelvedNet:
        """Save the net, in a file named for it and its checksum. No other net is overwritten."""
        self._mention(net)
        content = NET.dump(net)
        # Only these characters reach the file system, whatever the net is called.
        words = re.findall("[a-z0-9]+", net.name.lower().replace(",", "")) or ["net"]
        stem = f"{'-'.join(words)}-{hashlib.sha256(content).hexdigest()[:8]}"
        self.nets()
        twins = (
            path for path in self._nets if path.stem.startswith(stem) and _holds(path, content)
        )
        path = next(twins, None) or unused_name(self.folder / f"{stem}.json")
        self._nets.pop(path, None)
        self._nets[path] = ShelvedNet(net, path, SaveFile(path, NET, self._notices).save(net))
        return self._nets[path]

    def flush(self) -> None:
        """Try again to save the nets that could not be saved."""
        for net, path, saved in list(self._nets.values()):
            if not saved:
                file = SaveFile(path, NET, self._notices)
                self._nets[path] = ShelvedNet(net, path, file.save(net))

    def rename(self, shelved: ShelvedNet, name: str) -> ShelvedNet:
        """The net under its new name, in its old place. A blank name changes nothing.

        The old file goes to `removed`, once the new one is safe. May raise NoughtsError.
        """
        name = clean_name(name).strip()
        if name in ("", shelved.net.name):
            return shelved
        order = [each.path for each in reversed(self.nets())]
        renamed = self.add(replace(shelved.net, name=name))
        if shelved.saved and not renamed.saved:
            del self._nets[renamed.path]
            return shelved
        with suppress(OSError):
            shelved_at = shelved.path.stat().st_mtime_ns
            os.utime(renamed.path, ns=(shelved_at, shelved_at))
        self.remove(shelved)
        order = [renamed.path if path == shelved.path else path for path in order]
        self._nets = {path: self._nets[path] for path in order if path in self._nets} | self._nets
        return renamed

    def remove(self, shelved: ShelvedNet) -> None:
        """Move it to a `removed` folder, from which it can be imported, or raise NoughtsError."""
        if os.path.exists(shelved.path):
            move_to_removed(shelved.path)
            SaveFile(shelved.path, NET, self._notices).discard()
        self._nets.pop(shelved.path, None)

    def _mention(self, net: AnyNet) -> None:
        if notice := notice_of(net):
            self._notices.tell(notice)

    def _load(self, path: Path) -> AnyNet | None:
        """The net in this file, or None with a notice. A damaged file is repaired or set aside.

        Valid JSON that is no net is left alone, since people put files here themselves.
        """
        file = SaveFile(path, NET, self._notices)
        try:
            return file.read()
        except FormatError as error:
            if _is_json(path) and not file.read_spare():
                self._notices.tell(f"{path.name} is left out of your nets, as {error}.")
                return None
        return file.load()


def _is_json(path: Path) -> bool:
    try:
        parse_json(read_file(path, MAX_BYTES))
    except FormatError:
        return False
    return True


def _holds(path: Path, content: bytes) -> bool:
    try:
        return read_file(path, MAX_BYTES) == content
    except FormatError:
        return False
