"""The road from a rulebook's template to its pages, the same for every game.

`template` fills a Jinja2 template with messages and reads it as blocks; `design.rules_files`
reads a user's. `block_setter` sets blocks as slices of one column's width, `columns` chooses where they
break, and `book` chooses the type that fills the pages best, and draws them.
"""
