"""Word documents, with tracked insertions kept and tracked deletions dropped."""

from io import BytesIO

import mammoth

from dsdr_cli.model import Document
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.markup import add_html
from dsdr_cli.read.source import Source

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => h2:fresh
p[style-name^='toc'] => p.toc:fresh
p[style-name='table of figures'] => p.toc:fresh
p[style-name='caption'] => p.caption:fresh
p[style-name='Source Code'] => pre:fresh
p[style-name='HTML Preformatted'] => pre:fresh
p[style-name^='List'] => ul > li:fresh
"""
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # how Word stores both .doc and an encrypted .docx


def read(source: Source) -> list[Document]:
    if source.data.startswith(_COMPOUND_FILE):
        raise source.error("is locked with a password, or is an old .doc; save it as plain DOCX")
    source.archive().close()
    converted = mammoth.convert_to_html(
        BytesIO(source.data), style_map=_STYLES, convert_image=lambda image: []
    )
    builder = Builder()
    add_html(builder, converted.value)
    return [builder.build(source.name)]
