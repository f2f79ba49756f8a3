"""Plain text."""

from dsdr_cli.model import Document
from dsdr_cli.read.source import Source


def read(source: Source) -> list[Document]:
    text, encoding = source.decode()
    return [Document(text, source.name, encoding=encoding)]
