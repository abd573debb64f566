"""The road from a rulebook's template to its pages, the same for every game.

`template` fills a Jinja2 template with messages to give Markdown, `blocks` reads that, `block_setter` sets
it as `slices` of one column's width, `columns` chooses where they break, `pagination` chooses the type
that fills the pages best, and `book` draws them.
"""
