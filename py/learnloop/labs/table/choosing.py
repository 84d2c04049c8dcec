"""The first step of the page: the table, the column to predict, and how the rest are used."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from learnloop.describe.numbers import Refusal, number
from learnloop.describe.words import N_, _, ngettext
from learnloop.kit.html import Child, Html, button, buttons, el, join, table
from learnloop.kit.workbench import heading
from learnloop.labs.table import words
from learnloop.labs.table.inputs import Flags
from learnloop.labs.table.plan import (
    CLASSIFICATION,
    REGRESSION,
    Plan,
    can_choose,
    make_plan,
    suggested_target,
)
from learnloop.labs.table.table import Column, Table, short

if TYPE_CHECKING:
    from learnloop.labs.table.lab import TableLab

WHICH_MARK = N_("Which is the decimal mark in this file?")
_PREVIEW = 5  # rows
_LISTED = 50  # rows left out
_CAUTIONS = 4


def select(name: str, options: Mapping[str, str], chosen: str, do: str, **more: object) -> Html:
    """A menu that calls the action `do`. Its options may be the learner's own words."""
    menu = (el("option", text, value=v, selected=v == chosen) for v, text in options.items())
    call = json.dumps({"do": do})
    return el("select", menu, cls=None, data_name=name, data_change=call, **more)


def menu(id: str, label: str, name: str, options: Mapping[str, str], chosen: str, do: str) -> Html:
    return el(
        "div", el("label", label, for_=id), select(name, options, chosen, do, id=id), cls="menu"
    )


def first_target(read: Table) -> str:
    """The column to begin with. If the likeliest cannot be predicted, another may do."""
    likeliest = suggested_target(read)
    refusals = []
    for column in [likeliest, *read.columns[:-6:-1]]:
        try:
            return make_plan(read, column.name, "", ()).target.name
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def first_step(lab: "TableLab") -> Child:
    asking = None
    if lab.waiting:
        answers = buttons(
            button(_("A point, as in 0.5"), "settle", mark="."),
            button(_("A comma, as in 0,5"), "settle", mark=","),
        )
        asking = el("div", el("p", lab.waiting[2], " ", _(WHICH_MARK)), answers, cls="refusal")
    name = lab.declared["file"].say(lab.file) if lab.file else _("Sample: penguins of Antarctica")
    tip = None
    if not lab.file:
        first = _(
            "Can a model guess how heavy a penguin is? Then try “species”, or your own table."
        )
        said = el("span", el("strong", _("Try this first.")), " ", first)
        tip = el("p", said, button(_("Train on the penguins"), "first_try"), cls="tip")
    return el(
        "div",
        heading(1, _("Choose a table, and a column to predict")),
        el("div", lab.control("file"), _target(lab.id, lab.plan), cls="pair"),
        el("div", asking, tip),
        _about(lab.plan, name),
        cls="step-one",
    )


@lru_cache(maxsize=1)
def _target(id: str, plan: Plan) -> Html:
    target = plan.target
    names = {column.name: short(column.name, 60) for column in plan.table.columns}
    menus = [menu(f"{id}--target", _("Column to predict"), "target", names, target.name, "predict")]
    if (
        target.labels is None
        and not target.dates
        and can_choose(target)
        and len(target.distinct) <= 20
    ):
        kinds = {REGRESSION: _("Amounts"), CLASSIFICATION: _("Names of categories")}
        menus.append(menu(f"{id}--task", _("Its numbers are"), "task", kinds, plan.task, "predict"))
    return el("div", el("div", menus, cls="pair"), el("small", words.task_words(plan)))


@lru_cache(maxsize=1)
def _about(plan: Plan, name: str) -> Html:
    inputs = ngettext(
        "It learns from {count} column. See how",
        "It learns from {count} columns. See how, or change them",
        len(plan.inputs),
    )
    scaling = _(
        "A model takes only numbers, and learns best when they are all about the same size. "
        "Each average, spread and list of categories comes from the training rows alone."
    )
    return join(
        _preview(plan, name),
        el("p", words.counts(plan), " ", " ".join(plan.table.notes[:6]), cls="counts"),
        el("div", _cautions(plan)),
        el("details", el("summary", inputs), el("p", scaling), _columns(plan)),
        _left_out(plan),
    )


def _preview(plan: Plan, name: str) -> Html:
    read, target = plan.table, plan.target
    columns = [target, *(column for column in read.columns if column is not target)]
    odd = {column.name: dict(column.odd[:_PREVIEW]) for column in columns}

    def title(column: Column) -> Child:
        role = _("not used") if column.name in plan.unused else _("input")
        return el("bdi", short(column.name)), el(
            "small", _("to predict") if column is target else role
        )

    rows = (
        [str(row), *(odd[c.name].get(place) or c.say(c.values[place], 10) for c in columns)]
        for place, row in enumerate(read.rows[:_PREVIEW].tolist())
    )
    caption = _(
        "{name}. The first rows of {count}", name=short(name, 60), count=number(len(read.rows))
    )
    return el("div", table(caption, [_("Row"), *map(title, columns)], rows), cls="preview")


def _cautions(plan: Plan) -> Child:
    def card(name: str, text: str, used: bool) -> Html:
        label, use = (_("Leave it out"), "skip") if used else (_("Use it anyway"), "use")
        return el("p", el("span", text), button(label, "use", name=name, value=use), cls="caution")

    cards = [card(*caution) for caution in plan.cautions]
    if len(cards) <= _CAUTIONS:
        return cards
    more = _("{count} more warnings", count=len(cards) - _CAUTIONS + 1)
    return cards[: _CAUTIONS - 1], el("details", el("summary", more), cards[_CAUTIONS - 1 :])


def _columns(plan: Plan) -> Html:
    fitted = {each.column.name: each for each in plan.inputs}

    def row(column: Column) -> list[Child]:
        each, worded = fitted.get(column.name), column.labels is not None
        kind = _("Categories") if worded else _("Dates") if column.dates else _("Numbers")
        options = {"use": kind}
        if not worded and can_choose(column):
            options["categories"] = _("Categories")
        options["skip"] = _("Not used")
        chosen = (
            "categories" if isinstance(each, Flags) and not worded else "use" if each else "skip"
        )
        label = _("Use of “{name}”", name=short(column.name))
        control = select(column.name, options, chosen, "use", aria_label=label)
        return [short(column.name), control, each.explain() if each else plan.unused[column.name]]

    rows = (row(column) for column in plan.table.columns if column is not plan.target)
    return table(_("How each column is used"), [_("Column"), _("Used as"), _("How")], rows)


def _left_out(plan: Plan) -> Child:
    if not plan.left_out:
        return None
    count = len(plan.left_out)
    summary = ngettext("See the {count} row left out", "See the {count} rows left out", count)
    rows = ([str(row), why] for row, why in plan.left_out[:_LISTED])
    caption = _("Rows left out") if count <= _LISTED else _("The first rows left out")
    listed = table(caption, [_("Row"), _("Why")], rows)
    every = buttons(button(_("Download the whole list"), "export_left_out"))
    return el("details", el("summary", summary), listed, every if count > _LISTED else None)
