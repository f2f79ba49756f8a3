"""PDF: `reader` opens the file, `pieces` gets its text, `page` makes lines, `layout` paragraphs
and `outline` sections."""
