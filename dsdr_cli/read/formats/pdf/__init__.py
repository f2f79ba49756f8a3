"""PDF: `reader` gets the text, `page` puts it in lines and `layout` in paragraphs."""
