"""Fills in a translator's file as a tool would, with a language that is English with accents."""

import csv
import re

from babel.messages.pofile import read_po, write_po
from openpyxl import load_workbook


def accented(text):
    return re.sub(r"\{\w+\}|e", lambda found: found[0] if len(found[0]) > 1 else "é", text)


def catalogue(path):
    with path.open("rb") as file:
        return read_po(file)


def rows(path):
    if path.suffix == ".xlsx":
        return [[cell or "" for cell in row] for row in load_workbook(path).active.values]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def fill(path, code):
    if path.suffix == ".po":
        entries = catalogue(path)
        for entry in filter(lambda entry: entry.id, entries):
            plural = entry.pluralizable
            entry.string = [accented(entry.id[1])] * entries.num_plurals if plural else accented(entry.id)
        with path.open("wb") as file:
            write_po(file, entries)
        return
    header, *body = rows(path)
    for row in body:
        row[header.index(code)] = accented(row[header.index("en")])
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows([header, *body])
        return
    book = load_workbook(path)
    for number, row in enumerate(body, 2):
        book.active.cell(number, header.index(code) + 1, row[header.index(code)]).data_type = "s"
    book.save(path)
