"""What a document says by its layout and not by its words."""

from dataclasses import dataclass, field

from dsdr_cli.model import Document, Turn


@dataclass(frozen=True, slots=True)
class Annotated(Document):
    """`notes` give stretches a `column`, a `row` (its first cell) or a `checkbox`, in order."""

    notes: tuple[Turn, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, document: Document, notes: list[Turn]) -> "Annotated":
        own = {name: getattr(document, name) for name in Document.__dataclass_fields__}
        return cls(**own, notes=tuple(notes))
