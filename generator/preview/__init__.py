"""The local page of `printplay preview`.

`server` listens and answers, and `guards` decide what gets in. Whatever takes time is a task, which a
`worker` process performs. A task tells events, which reach the page as lines of JSON, and puts its
pictures and files in a `FileStore`.
"""
