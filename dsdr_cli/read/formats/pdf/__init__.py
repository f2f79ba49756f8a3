"""PDF: `reader` gets the text, `page` makes lines, `layout` paragraphs and `outline` sections."""
