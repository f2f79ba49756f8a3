"""Plain text."""

from dsdr_cli.model import Document
from dsdr_cli.read.source import Source


def read(source: Source) -> list[Document]:
    return [Document(source.text(), source.name)]
