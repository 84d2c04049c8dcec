"""Columns that can fool a model: an id, and one that gives the answer away."""

import re

import numpy as np

from learnloop.labs.table.table import FEWEST_ROWS, Column
from learnloop.ml.arrays import Array

_ID_NAME = re.compile(
    r"(^|[\W_])(id|no|nr|index|idx|key|code|ref|serial|unnamed.*|#)\.?$|^id[\W_]|(?-i:[a-z]I[dD]$)",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{1,4}[-./ ](\d{1,2}|[A-Za-z]{3,9})[-./ ]\d{2}|\d, \d{4}|\d:\d\d")
_SAMPLE = 3000  # rows
_NEARLY_ALL = 0.99


def is_id(column: Column) -> bool:
    """Whether it just names or counts the rows."""
    values, known = column.distinct, int((~np.isnan(column.values)).sum())
    if known < max(FEWEST_ROWS, len(column.values) / 2) or len(values) < 0.95 * known:
        return False
    if column.labels is not None:
        return not column.mixed and not _DATE.search(column.labels[0])
    if column.unit or column.dates or (values % 1).any():
        return False
    years = values[0] >= 1500 and values[-1] <= 2200
    counts_up = values[-1] - values[0] < 1.1 * len(values)
    return bool(_ID_NAME.search(column.name) or (counts_up and not years))


def gives_away(column: Column, target: Column, choosing: bool, training: Array) -> bool:
    """Whether this column alone tells the answer for nearly every training row."""
    clues, answers = column.values[training[:_SAMPLE]], target.values[training[:_SAMPLE]]
    known = ~np.isnan(clues)
    clues, answers = clues[known], answers[known]
    if len(clues) < max(FEWEST_ROWS, len(known) / 2) or answers.min() == answers.max():
        return False
    if column.labels is None and not choosing:
        clues, centred = clues - clues.mean(), answers - answers.mean()
        together = clues.dot(centred) ** 2
        if together > _NEARLY_ALL * clues.dot(clues) * centred.dot(centred):
            return True
    # Sort by the clue. If it tells the answer, then neighbours nearly always have the same one.
    order = np.argsort(clues, kind="stable")
    steps, moves = np.diff(answers[order]), np.diff(clues[order]) != 0
    if not choosing:
        within = steps[~moves]
        return len(within) > len(steps) / 2 and bool((within**2).mean() < 0.01 * answers.var())
    by_luck = (np.diff(answers) != 0).sum()  # the training rows are in random order
    if column.labels is None:
        changes = (steps != 0).sum() - (len(target.distinct) - 1)
    else:
        changes = (steps[~moves] != 0).sum() if (~moves).mean() > 0.5 else by_luck
    return bool(by_luck >= 2 * len(target.distinct) and changes <= 0.02 * by_luck)
