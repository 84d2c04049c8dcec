"""Damage that keeps a format's outward shape, so that it gets past the first check."""

import copy
import json
import re

from hypothesis import strategies as st

ODD_NUMBERS = [0, 1, -1, 2, 7, 0.5, 999, 2**31, 10**30, 10**400, 1e308, float("nan"), float("inf")]
ODD_TEXTS = ["", " ", "a", "1", "a/b", "<img src=x>", "{x}", "\ud800", "é" * 400, "constructor"]
ODD_VALUES = [None, True, [], {}, [[]], [None], {"v": 1}, *ODD_NUMBERS, *ODD_TEXTS]


def _places(holder, random):
    """The way down to one part. Each level is as likely, so a long list hides nothing beside it."""
    while isinstance(holder, dict | list) and holder:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        yield holder, key
        holder = holder[key]


def damaged(value, random):
    """A JSON value with one part replaced, dropped, repeated, renamed or changed a little."""
    top = [copy.deepcopy(value)]
    way = list(_places(top, random))
    holder, key = way[-1] if random.random() < 0.6 else random.choice(way)
    old, how = holder[key], random.choice(["odd", "odd", "near", "near", "drop", "copy"])
    if how == "near" and type(old) in (int, float) and abs(old) < 1e300:
        holder[key] = random.choice([old + 1, old - 1, -old, old * 2, old + 0.5, str(old)])
    elif how == "near" and isinstance(old, str | list):
        holder[key] = random.choice([old[:0], old[:1], old[:-1], old[1:], old * 2, old[::-1]])
    elif how == "drop" and holder is not top:
        del holder[key]
    elif how == "copy" and isinstance(holder, dict):
        holder[random.choice([*holder, *ODD_TEXTS, f"{key}x"])] = old
    elif how == "copy":
        holder.insert(key, old)
    else:
        holder[key] = copy.deepcopy(random.choice(ODD_VALUES))
    return top[0]


def damaged_json(text, random):
    return json.dumps(damaged(json.loads(text), random))


def damaged_bytes(data, random):
    """Cut short, made longer, or with a few bytes changed."""
    at, new = random.randrange(len(data) + 1), random.choice([b"\xff" * 8, bytes(8), b"\x7f"])
    return random.choice([data[:at], data + new, data[:at] + new + data[at + len(new) :]])


def damaged_file(data, random):
    """One of the workbench's files, most of which are a line of JSON and then numbers."""
    header, newline, rest = data.partition(b"\n")
    if header.startswith(b"{") and not (rest and random.random() < 0.3):
        return damaged_json(header, random).encode() + newline + rest
    return header + newline + damaged_bytes(rest, random)


_TOML_VALUE = re.compile(r'"[^"\n]*"|(?<== )(?:[\d.]+|true|false|\[.*\]$|\{[^{}]*\})', re.M)
_ODD_TOML = [
    *("0", "-1", "2.5", "1e308", "nan", "inf", "9" * 5000, "true", "2027-01-02", "[]", "{}"),
    *("[1]", '["x"]', "[{}]", "{ x = 1 }", "[" * 2000, '"""', '""', '"."', '"a b"', '"main"'),
    *('"\\u0000"', '"../x"', '"x:y"', '"{{"', '"$x^$"', '"[a](b)"', '"course.quiz"', '"é"'),
]


def damaged_toml(text, random):
    """With a value or a name changed, or a line lost, repeated or moved."""
    how = random.choice(["value"] * 5 + ["name", "line"])
    if how == "line":
        lines = text.splitlines(keepends=True)
        line = lines.pop(random.randrange(len(lines)))
        for _ in range(random.randrange(3)):
            lines.insert(random.randrange(len(lines) + 1), line)
        return "".join(lines)
    found = list((_TOML_VALUE if how == "value" else re.compile(r"[\w-]+")).finditer(text))
    old, other = random.choice(found), random.choice(found)[0]
    new = random.choice(_ODD_TOML) if how == "value" and random.random() < 0.7 else other
    return text[: old.start()] + new + text[old.end() :]


# Hypothesis chooses the seed. Left to make each choice, it would mostly take the first.
randoms = st.randoms(use_true_random=True)
