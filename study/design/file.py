"""A protocol's file while it is being designed. Each edit is saved at once, so there are never unsaved ones."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...base.errors import InputError, unknown_name
from ...base.files import open_text, replacing, write_text
from ...base.tables import plain_name
from ...base.toml import parse_toml
from ..protocols.protocol import FORMAT
from ..protocols.reading import MAX_BYTES, SHIPPED
from .document import Document

MOST_UNDOS = 100


def is_shipped(path: Path) -> bool:
    return path.resolve().parent in {one.resolve().parent for one in SHIPPED.values()}


def new_protocol(path: Path, shipped: str = "") -> None:
    """Empty, or a copy. It is named after its file, which keeps its data apart from the original's."""
    if shipped and shipped not in SHIPPED:
        raise unknown_name("protocol", shipped, SHIPPED)
    if path.exists():
        raise InputError(f"{path}: is there already. Give the new protocol another name.")
    if is_shipped(path) or not path.parent.is_dir():
        raise InputError(f"{path}: cannot be written. Choose a folder of your own that exists.")
    document = Document(SHIPPED[shipped].read_text(encoding="utf-8") if shipped else f"format = {FORMAT}\n")
    document.put(("name",), plain_name(path.stem)[:40] or "study")
    write_text(path, document.text)


class ProtocolFile:
    def __init__(self, path: Path) -> None:
        self.path, self.is_shipped = path, is_shipped(path)
        self.undos: list[str] = []
        self.redos: list[str] = []
        self._topic: object = None
        self.document: Document | None = None
        """None if it is not TOML, or of a later format."""
        self._read()

    def follow(self) -> bool:
        """Reads it again if something else has changed it."""
        if changed := self._on_disk() != self._held:
            self._read()
        return changed

    @contextmanager
    def editing(self, topic: object = None) -> Iterator[Document]:
        """Edits in a row with one `topic`, as a dragged number makes, are undone as one."""
        if self.document is None:
            raise InputError(f"{self.path}: cannot be edited here until it is mended. Use a text editor.")
        document, before = Document(self.text), self.text
        try:
            yield document
        except InputError as error:
            raise InputError(f"{self.path}: {error}") from None
        if document.text != before:
            self._write(document.text)
            if topic is None or topic != self._topic:
                self.undos = [*self.undos, before][-MOST_UNDOS:]
            self.redos, self._topic = [], topic

    def undo(self, *, redo: bool = False) -> None:
        source, target = (self.redos, self.undos) if redo else (self.undos, self.redos)
        if source:
            before = self.text
            self._write(source[-1])
            source.pop()
            target.append(before)
            self._topic = None

    def _on_disk(self) -> bytes:
        with suppress(OSError), self.path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
        return b""

    def _read(self) -> None:
        # The bytes first: a change between the two readings then counts as one that is still to be read.
        held = self._on_disk()
        with open_text(self.path, MAX_BYTES) as file:
            self.text, self._newline = file.read(), "\r\n" if file.newlines == "\r\n" else "\n"
        self._held = held
        # An undo would take back what the other program wrote.
        self.undos, self.redos, self._topic, self.document = [], [], None, None
        for text in (self.text, self.text.replace("\ufeff", "").replace("\u00a0", " ").rstrip("\x1a")):
            with suppress(ValueError):
                parse_toml(text, self.path)  # For its limits.
                document = Document(text)
                if document.text_at(("format",)) in ("", *map(str, range(1, FORMAT + 1))):
                    self.text, self.document = text, document
                return

    def _write(self, text: str) -> None:
        data, target = text.replace("\n", self._newline).encode(), self.path.resolve()
        if self.is_shipped:
            raise InputError(f"{self.path.name} is shipped, and stays as it is. Press New to edit a copy.")
        if "\ufffd" in self.text:
            raise InputError(f"{self.path}: has characters that cannot be read, and would be lost. Save it as UTF-8.")
        if len(data) > MAX_BYTES:
            raise InputError(f"{self.path}: would be over the limit of {MAX_BYTES // 1_000_000} MB. Split the study.")
        try:
            if not target.stat().st_mode & stat.S_IWUSR:
                raise InputError(f"{self.path}: is read-only. Allow writing to it, or edit a copy.")
            with replacing(target) as draft:
                with draft.open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                shutil.copymode(target, draft)
                if self.follow():  # As late as can be.
                    raise InputError(f"{self.path}: another program has changed it, and that is now shown. Edit again.")
        except OSError as error:
            raise InputError(f"{self.path}: cannot be written ({error.strerror}). Check the disk.") from None
        self._held, self.text, self.document = data, text, Document(text)
