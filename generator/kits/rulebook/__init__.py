"""The road from a rulebook's template to its pages, the same for every game.

`manuscript` fills a Jinja2 template with messages to give Markdown, `blocks` reads that, `galley` sets it
as strips of one column's width, `columns` chooses where they break, and `book` makes up the pages.
"""
