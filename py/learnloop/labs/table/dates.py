"""Dates, as counts of days. The exported script carries a copy, so this imports nothing of ours."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

DAY_ZERO = datetime(1899, 12, 30)  # as in spreadsheets, so that their bare counts agree with ours
BARE_DAYS = 10_000, 80_000  # the counts that can pass for dates: 1927 to 2119
MONTHS = [  # how their names start, in English and some other languages
    *("jan|jän|ene|gen", "feb|fév|fev", "mar|mär|mrz|maa|mrt", "apr|avr|abr", "may|mai|mei|mag"),
    *("jun|juin|giu", "jul|juil|lug", "aug|aoû|ago", "sep|set", "oct|okt|out|ott", "nov"),
    "dec|déc|dez|dic",
]
DATE = re.compile(  # such as 2024-03-05, 5.3.2024 14:30, Tue 5th March 2024, 3/5/24 or Mar 2024
    r"(?:[^\W\d]{2,10}\.?,? )??"
    r"(?P<first>\d{1,4}|[^\W\d]{3,10})(?:st|nd|rd|th)?(?P<between>[-/., ]{1,2})"
    r"(?:(?P<middle>\d{1,2}|[^\W\d]{3,10})(?:st|nd|rd|th)?[-/., ]{1,2})?(?P<last>\d{1,4})"
    r"(?:(?:t|,? (?:at )?)(?P<hours>\d\d?):(?P<minutes>\d\d)(?::(?P<seconds>\d\d)(?:\.\d+)?)?"
    r" ?(?P<half>am|pm)? ?(?:z|utc|gmt)?(?:[-+]\d\d?:?(?:\d\d)?)?)?"
)


def month_of(text: str) -> int:
    """From 1 to 12, or 0 if it names none."""
    named = (month for month, starts in enumerate(MONTHS, 1) if re.match(starts, text))
    return int(text) if text.isdecimal() else next(named, 0)


def date_readings(text: str) -> dict[str, float]:
    """A key's count of days in each order that fits it: "dmy" or "mdy". Most dates fit both."""
    parts = DATE.fullmatch(text.removeprefix("'"))
    if not parts:
        return {}
    first, between, middle, last = parts.group("first", "between", "middle", "last")
    if not middle and first.isdecimal() and between not in ("-", "/"):
        return {}  # 2024.03 is a number
    if len(first) == 4 and first.isdecimal() and (middle or len(last) == 2):
        ways = [(last, middle, first) if middle else ("1", last, first)] * 2
    elif len(last) == 4 and not middle:
        ways = [("1", first, last)] * 2
    elif not middle or len(last) not in (2, 4) or (between == "." and len(middle + last) < 4):
        return {}  # 1.2.10 is no date
    elif not first.isdecimal():
        ways = [(middle, first, last)] * 2
    else:  # with points between, the day always comes first
        surely = between[0] == "." or not middle.isdecimal()
        ways = [(first, middle, last), (first, middle, last) if surely else (middle, first, last)]
    hours, minutes, seconds = (int(n or 0) for n in parts.group("hours", "minutes", "seconds"))
    if parts["half"]:
        hours = hours % 12 + 12 * (parts["half"] == "pm")
    found = {}
    for order, (day, month, year) in zip(("dmy", "mdy"), ways, strict=True):
        century = 0 if len(year) == 4 else 2000 if int(year) < 40 else 1900
        with suppress(ValueError):
            when = datetime(century + int(year), month_of(month), int(day), hours, minutes, seconds)
            found[order] = (when - DAY_ZERO) / timedelta(days=1)
    return found


def days(text: str, order: str) -> float | None:
    """A key's count of days, or None for a gap. `order` may settle one like 01/02/2024."""
    if not text:
        return None
    if re.fullmatch(r"\d{5}(\.\d+)?", text) and BARE_DAYS[0] <= float(text) < BARE_DAYS[1]:
        return float(text)
    found = date_readings(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
    if order not in found and len(set(found.values())) != 1:
        raise ValueError(text)
    return found.get(order, min(found.values()))


def written(count: float) -> str:
    """As 2024-03-05, with the time if it has one."""
    return str(DAY_ZERO + timedelta(seconds=round(count * 86400))).removesuffix(" 00:00:00")
