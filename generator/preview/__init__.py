"""The local page of `printplay preview`.

`server` listens, `guards` decide what gets in, and `routes` answer. Whatever takes time is a task, which a
`runner` hands to a `worker` process. A task tells events, which reach the page as lines of JSON, and
puts its pictures and files on the `store`.
"""
