"""A card list as protograf prints it, in the HTML text mode that sets Persian correctly.

Runs in protograf's own environment, from the folder to write to. CARD_LIST names the list.
"""

import os

import protograf as p

p.Create(filename="deck.pdf", paper="A4", margin=0.635)
p.Data(filename=os.environ["CARD_LIST"])
p.Deck(width=6.3, height=8.8, grid_marks=True)


def words(column: str, y: float, height: float, points: int) -> object:
    content = p.T(f'<div dir="rtl">{{{{ {column} }}}}</div>')
    return p.text(text=content, x=0.5, y=y, width=5.3, height=height, font_size=points, html=True)


p.Card("*", p.rectangle(x=0.2, y=0.2, width=5.9, height=8.4, fill=p.T("{{ color }}")))
p.Card("*", p.text(text=p.T("{{ value }}"), x=1, y=1.2, font_size=20))
p.Card("*", words("title", 1.5, 1.3, 15))
p.Card("*", words("text", 3, 5.3, 10))
p.Save()
