"""The third step of the page: the worst mistakes, scores by group, a new row, and the test set."""

import json
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from learnloop.describe.numbers import number, percent
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.kit.html import Child, Html, button, buttons, el, table
from learnloop.kit.workbench import heading
from learnloop.labs.table import words
from learnloop.labs.table.choosing import menu, select
from learnloop.labs.table.exports import exported_model
from learnloop.labs.table.inputs import Flags, Input, commonest, label
from learnloop.labs.table.learning import Marked, mark, network_of
from learnloop.labs.table.plan import Plan
from learnloop.labs.table.predict import predict, worth
from learnloop.labs.table.table import Column, short
from learnloop.ml.arrays import Array

if TYPE_CHECKING:
    from learnloop.labs.table.lab import TableLab

VIEWS: dict[str, str] = {
    "mistakes": N_("Worst mistakes"),
    "groups": N_("Scores by group"),
    "new": N_("Try a new row"),
    "test": N_("The test set"),
}
_WORST = 6
_GROUPS = 12
_SHOWN_INPUTS = 12
_FEW_ROWS = 20


def third_step(lab: "TableLab") -> Child:
    views = el("div", lab.control("showing"), data_change=json.dumps({"do": "show_view"}))
    body: Child
    if lab.playing:
        body = el("p", _("This will fill in when training stops."), cls="waiting")
    elif not lab.round:
        body = el("p", _("Press Play first. Then check the model here."), cls="waiting")
    else:
        draw = {"mistakes": _mistakes, "groups": _groups, "new": _new_row, "test": _test}
        body = draw[lab.showing](lab)
    top = el("div", heading(3, _("Check it, and use it")), views, cls="step-top")
    return el("div", top, el("div", body, id=f"{lab.id}--{lab.showing}"), cls="step-three")


def _guess_table(caption: str, plan: Plan, marked: Marked, places: Array) -> Html:
    target, shown = plan.target, _in_file_order(plan)[:_SHOWN_INPUTS]

    def row(place: int) -> list[Child]:
        at = marked.rows[place]
        sure = marked.chances
        extra = target.say(marked.marks[place], 3) if sure is None else percent(sure[place])
        guess = target.say(marked.guesses[place], 4 if plan.scale else 6)
        inputs = (each.column.say(each.column.values[at]) for each in shown)
        return [str(plan.table.rows[at]), target.say(marked.answers[place]), guess, extra, *inputs]

    titles = [_("Row"), _("Answer"), _("Guess"), _("Miss") if plan.scale else _("How sure")]
    titles += [short(each.column.name) for each in shown]
    return table(caption, titles, map(row, places.tolist()))


def _in_file_order(plan: Plan) -> list[Input]:
    return sorted(plan.inputs, key=lambda each: plan.table.columns.index(each.column))


def every_guess(plan: Plan, marked: Marked) -> Html:
    places = np.argsort(marked.rows)[:100]
    caption = _("Guesses for {count} held-back rows", count=len(places))
    return _guess_table(caption, plan, marked, places)


def _mistakes(lab: "TableLab") -> Child:
    marked = lab.marked
    worst = np.argsort(-marked.badness, kind="stable")[:_WORST]
    worst = worst[marked.badness[worst] > 0]
    if not len(worst):
        return el("p", _("It made no mistakes on the held-back rows."))
    caption = _("The worst held-back guesses for “{name}”", name=short(lab.plan.target.name))
    hint = _(
        "Look these rows up in your table. Is one a typing slip? Do they have something in common?"
    )
    return _guess_table(caption, lab.plan, marked, worst), el("small", hint)


def groups_of(column: Column, rows: Array) -> list[tuple[str, Array]]:
    """Each group's name, and which of these rows are in it. Amounts are cut into four bands."""
    values = column.values[rows]
    known = np.sort(values[~np.isnan(values)])
    groups = []
    if column.labels is not None or len(column.distinct) <= _GROUPS:
        kinds = commonest(known)[0]
        shown = kinds[:_GROUPS] if column.labels else np.sort(kinds)
        groups = [(column.say(kind), values == kind) for kind in shown]
        groups.append((_("All the rest"), np.isin(values, kinds[_GROUPS:])))
    elif len(known):
        edges = sorted({*known[np.arange(4) * len(known) // 4].tolist(), np.inf})
        for low, high in pairwise(edges):
            inside = (values >= low) & (values < high)
            ends = {"low": column.say(low), "high": column.say(values[inside].max())}
            groups.append((_("{low} to {high}", **ends), inside))
    groups.append((column.say(np.nan), np.isnan(values)))
    return [(name, inside) for name, inside in groups if inside.any()]


def _groups(lab: "TableLab") -> Child:
    plan, marked = lab.plan, lab.marked
    columns = {column.name: column for column in plan.table.columns}
    flagged = [each.column for each in _in_file_order(plan) if isinstance(each, Flags)]
    column = columns.get(lab.group) or [*flagged, plan.target][0]
    groups = groups_of(column, marked.rows)
    scores = [float(marked.marks[inside].mean()) for _name, inside in groups]
    top = (max(scores) or 1) if plan.scale else 1
    rows = (
        [
            name,
            number(inside.sum()),
            (
                el("span", cls="share", style=f"--share:{score / top:.3f}"),
                words.say_score(plan, score),
            ),
            words.say_score(plan, float(marked.simple[inside].mean())),
        ]
        for (name, inside), score in zip(groups, scores, strict=True)
    )
    names = {name: short(name, 60) for name in columns}
    titles = [short(column.name), _("Rows"), words.score_name(plan), words.simple_name(plan)]
    hint = _("A good score overall can hide a bad one for one group.")
    if any(inside.sum() < _FEW_ROWS for _name, inside in groups):
        hint += " " + _("With under {count} rows, a score owes a lot to luck.", count=_FEW_ROWS)
    return (
        menu(f"{lab.id}--group", _("Group by"), "group", names, column.name, "show_view"),
        table(_("Held-back scores for each group"), titles, rows),
        el("small", hint),
    )


def _typed(column: Column, value: float) -> str:
    """A value as a cell of this column would hold it."""
    text = label(column, value)
    return f"{text:.12g}".replace(".", column.mark) if isinstance(text, float) else text or ""


def _form_cells(lab: "TableLab") -> dict[str, str]:
    """What the learner has typed. The rest are ordinary values, to start from."""
    cells, typed = {}, dict(lab.new_row)
    for each in _in_file_order(lab.plan):
        column = each.column
        if isinstance(each, Flags):
            usual = each.kept[0]
        else:
            usual = column.distinct[np.abs(column.distinct - each.average).argmin()]
        cells[column.name] = typed.get(column.name, _typed(column, usual))
    return cells


def new_guess(lab: "TableLab") -> str:
    """It is made by the very code that the learner can export."""
    plan, cells = lab.plan, _form_cells(lab)
    model = exported_model(plan, network_of(lab.setup))
    try:
        guess, chance = predict(model, cells)
    except ValueError as error:
        name, cell = map(short, error.args)
        if plan.table.column(error.args[0]).dates:
            return _("“{cell}” is not a clear date. Type one like 2024-03-31.", cell=cell)
        return _("“{cell}” is not a number that “{name}” can take.", cell=cell, name=name)
    facts = {"name": short(plan.target.name)}
    facts["guess"] = short(guess) if isinstance(guess, str) else plan.target.say(guess, 4)
    if chance is not None:
        said = _(
            "It guesses that “{name}” is {guess}, with a chance of {chance}.",
            chance=percent(chance),
            **facts,
        )
    else:
        said = _("It guesses that “{name}” is {guess}.", **facts)
    for each in plan.inputs:
        column = each.column
        if not isinstance(each, Flags):
            value = worth(each.export(), cells[column.name])
            if value is not None and not column.distinct[0] <= value <= column.distinct[-1]:
                beyond = _("Take care: {value} is outside the range of “{name}” in your table.")
                return f"{said} {beyond.format(name=short(column.name), value=column.say(value))}"
    return said


def _new_row(lab: "TableLab") -> Child:
    cells = _form_cells(lab)

    def field(place: int, each: Input) -> Html:
        column, id = each.column, f"{lab.id}--new-{place}"
        name, cell = column.name, cells[column.name]
        title = el("label", short(name), f" ({column.unit})" * bool(column.unit), for_=id)
        if isinstance(each, Flags):
            options = {_typed(column, value): column.say(value) for value in each.kept}
            return el("div", title, select(name, options, cell, "fill", id=id), cls="menu")
        call = {"data_name": name, "data_change": json.dumps({"do": "fill"})}
        box = el(
            "input",
            cls=None,
            type="text",
            id=id,
            value=cell,
            autocomplete="off",
            spellcheck="false",
            **call,
        )
        return el("div", title, box, cls="text")

    fields = (field(*each) for each in enumerate(_in_file_order(lab.plan)))
    hint = _("Change a value and press Enter. Leave a box empty if you do not know it.")
    return el("div", fields, cls="new-row"), el("small", hint), el("p", new_guess(lab), cls="tip")


def test_words(lab: "TableLab") -> Words:
    return words.comparison(lab.plan, mark(lab.plan, lab.setup.model, lab.plan.test), test=True)


def _test(lab: "TableLab") -> Child:
    looks, count = lab.test[0], number(len(lab.plan.test))
    why = _(
        "You have used the held-back rows to choose a model, so their score may flatter it. "
        "{count} other rows are sealed for a fair test. Open them once, when you have finished.",
        count=count,
    )
    result = again = None
    if lab.test_is_open:
        headline, simple = test_words(lab)
        result = el("p", el("strong", headline), " ", simple, cls="tip")
    if looks > lab.test_is_open:
        said = _(
            "You have opened it before. If you choose a model by its test score, "
            "the test is no longer fair."
        )
        again = el("p", said, cls="caution")
    opener = button(_("Open the test set"), "open_test", enabled=not lab.test_is_open)
    return el("p", why), buttons(opener), result, again
