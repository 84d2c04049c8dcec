"""The mixes of real training text, as their makers published them."""

from typing import NamedTuple

from learnloop.describe.numbers import number, percent, plain
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.figure.axes import Axis
from learnloop.figure.bars import Bar, bar_chart
from learnloop.kit.html import Child, table
from learnloop.kit.lab import Lab, Outcome, outcome
from learnloop.kit.settings import Choice


class Source(NamedTuple):
    billions: float  # of tokens, stored
    drawn: float  # per cent of what the model read; as published, these total 101
    passes: float  # as published; they cannot all be worked out from the other two


# Brown and others, "Language Models are Few-Shot Learners", 2020, table 2.2.
GPT_3 = {
    N_("Common Crawl"): Source(410, 60, 0.44),
    N_("WebText2"): Source(19, 22, 2.9),
    N_("Books1"): Source(12, 8, 1.9),
    N_("Books2"): Source(55, 8, 0.43),
    N_("Wikipedia"): Source(3, 3, 3.4),
}
# Billions of tokens. Soldaini and others, "Dolma", 2024, table 1.
DOLMA = {
    N_("Common Crawl"): 2479,
    N_("GitHub code"): 411,
    N_("Reddit"): 89,
    N_("Papers"): 70,
    N_("Books"): 6.0,
    N_("Wikipedia"): 4.3,
}
# Per cent. Touvron and others, "Llama 2", 2023, table 10.
LLAMA_2 = {N_("English"): 89.70, N_("Unknown"): 8.38, N_("German"): 0.17}
LLAMA_2[N_("All others")] = 100 - sum(LLAMA_2.values())

_VIEWS = {
    "stored": N_("GPT-3: text kept"),
    "drawn": N_("GPT-3: text read"),
    "passes": N_("GPT-3: times through"),
    "dolma": N_("Dolma"),
    "languages": N_("Llama 2: languages"),
}
_AXES = {
    "stored": N_("share of the tokens kept"),
    "drawn": N_("share of the tokens read in training"),
    "passes": N_("times that training went through it"),
    "dolma": N_("share of the tokens collected"),
    "languages": N_("share of the training text"),
}
_NOTES = {
    "stored": N_("OpenAI, 2020. WebText2 is a smaller set of web pages."),
    "drawn": N_("OpenAI, 2020. The published shares total 101%, so the bars are scaled to fit."),
    "passes": N_("OpenAI, 2020. Below 1 means that some of that text was never read."),
    "dolma": N_("An open set from AI2, version 1.6, 2024. Wikipedia here includes Wikibooks."),
    "languages": N_(
        "Meta, 2023. German is the second biggest language. Some of “Unknown” is computer code."
    ),
}


def bars(view: str) -> list[Bar]:
    if view == "passes":
        return [Bar(_(name), s.passes, plain(s.passes), "train") for name, s in GPT_3.items()]
    amounts = {
        "stored": {name: source.billions for name, source in GPT_3.items()},
        "drawn": {name: source.drawn for name, source in GPT_3.items()},
        "dolma": DOLMA,
        "languages": LLAMA_2,
    }[view]
    total, made = sum(amounts.values()), []
    for name, amount in amounts.items():
        share = amount / total
        shown = percent(share, 0 if share > 0.01 else 1)
        if view in ("drawn", "languages"):
            shown = _("{number}%", number=plain(amount))
        made.append(Bar(_(name), share, shown, "train"))
    return made


class Published(Lab):
    view = Choice(N_("Show"), "stored", _VIEWS, all_on_show=True)

    def stage(self) -> Child:
        ticks = tuple((share, percent(share)) for share in (0, 0.5, 1))
        title, rows = _(_AXES[self.view]), bars(self.view)
        axis = Axis(0, 4, title, 4) if self.view == "passes" else Axis(0, 1, title, ticks)
        chart = bar_chart(_(_VIEWS[self.view]), rows, axis, row=210 // len(rows), names=108)
        return self.show("sources", chart)

    def side(self) -> Child:
        return self.control("view")

    def describe(self) -> Words:
        top, *rest = sorted(bars(self.view), key=lambda bar: -bar.value)
        headline = _("{name} comes top, at {value}.", name=top.name, value=top.shown)
        others = ", ".join(f"{bar.name} {bar.shown}" for bar in rest)
        return Words(headline, f"{_('Then: {others}.', others=others)} {_(_NOTES[self.view])}")

    def tables(self) -> Child:
        size = _("Billions of tokens")
        gpt = (
            [_(name), number(s.billions), _("{number}%", number=s.drawn), plain(s.passes)]
            for name, s in GPT_3.items()
        )
        dolma = ([_(name), plain(billions)] for name, billions in DOLMA.items())
        languages = ([bar.name, bar.shown] for bar in bars("languages"))
        return (
            table(_("GPT-3"), [_("Source"), size, _("Share read"), _("Times through")], gpt),
            table(_("Dolma"), [_("Source"), size], dolma),
            table(_("Llama 2"), [_("Language"), _("Share")], languages),
        )

    def facts(self) -> dict[str, str]:
        crawl = {view: bars(view)[0].shown for view in _VIEWS}
        return crawl | {"wikipedia": bars("passes")[-1].shown}

    @outcome
    def read_most_often(self) -> Outcome | None:
        if self.view != "passes":
            return None
        name = max(GPT_3, key=lambda name: GPT_3[name].passes)
        most = {"name": _(name), "times": plain(GPT_3[name].passes)}
        return Outcome(name.lower(), _("It went through {name} {times} times.", **most))


LAB = Published
