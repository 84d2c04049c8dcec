"""Four ways for bias to get into a clinic's model, each to cause, measure by town and reduce."""

from functools import lru_cache

import numpy as np

from learnloop.data.bias_trials import HELD_BACK_PEOPLE, TRAINING, WAYS, Audit, audit
from learnloop.data.towns import ARVO, BRIN, FURTHEST, People
from learnloop.describe.numbers import number, percent
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.kit.charts import symbols
from learnloop.kit.html import Child, el, readouts, table
from learnloop.kit.lab import Outcome, outcome
from learnloop.kit.settings import Choice, Count
from learnloop.labs.bias import clinic_charts as charts
from learnloop.labs.bias.asking import Asking, seed_setting
from learnloop.labs.bias.clinic_charts import missed, needless
from learnloop.labs.bias.ways import TOLD
from learnloop.ml.chance import Chance

_SMALL_GAP = 0.05  # between the towns' shares of ill people missed
_audit = lru_cache(maxsize=8)(audit)


class Clinic(Asking):
    code = (
        *("data.towns.collected", "data.towns.missing", "data.towns.labelled", "data.towns.aimed"),
        *("data.bias_trials.audit", "ml.metrics.confusion_by_group"),
    )

    way = Choice(N_("The way in"), "collected", {key: way.name for key, way in TOLD.items()})
    collected = Count(N_("Records from Brin (%)"), 2, 0, 50, step=2)
    missing = Count(N_("Brin’s ill who stay home (%)"), 0, 0, 90, step=5)
    labels = Count(N_("Brin’s ill not believed (%)"), 0, 0, 90, step=5)
    goal = Count(N_("Bills’ part in the goal (%)"), 0, 0, 100, step=5)
    records = Count(N_("Training records"), 400, 200, 2000, step=200)
    seed = seed_setting()

    @property
    def result(self) -> Audit:
        return _audit(self.way, self.values[self.way] / 100, self.records, self.seed)

    def odd_ones(self) -> People:
        """Ill people whom the records on the chart leave out, or do not label as ill."""
        records = self.result.records
        if self.way != "missing":
            shown = records.take(slice(charts.SHOWN))
            return shown.take(shown.ill & ~shown.label)
        all_came = WAYS["missing"](self.records, Chance(self.seed, TRAINING), 0)
        shown = all_came.take(slice(charts.SHOWN))
        return shown.take(~np.isin(shown.distance, records.distance))

    def stage(self) -> Child:
        way = TOLD[self.way]
        key = symbols(
            ("square", "two", "solid", _("label: needs a visit")),
            ("circle", "one", "solid", _("label: does not")),
            *([("cross", "three", "line", _(way.odd_ones))] if way.odd_ones else ()),
        )
        chart = self.show("records", charts.records_chart(self.result, self.odd_ones()))
        return self.control("way"), el("p", _(way.story), cls="story"), key, chart

    def changed(self, name: str) -> None:
        if name == "way":
            self.after_report(_(TOLD[self.way].story))

    def side(self) -> Child:
        amounts = {way: self.control(way) for way in TOLD}  # so none lands in the Settings panel
        own = _("The clinic’s own test"), self._own_score(), "held"
        return (
            el("div", amounts[self.way], self.control("records"), cls="pair level"),
            el("div", readouts(own), self.ask_button(_("Check door to door")), cls="pair level"),
            self.show("mistakes", charts.mistakes_chart(self.result)) if self.asked else None,
            el("p", self._what_to_try(), cls="to-try") if self.asked else None,
        )

    def _what_to_try(self) -> str:
        way, by_town = TOLD[self.way], self.result.by_town
        if self.values[self.way] != (50 if self.way == "collected" else 0):
            return _(way.to_reduce)
        if self.way == "collected" and missed(by_town[BRIN]) - missed(by_town[ARVO]) > _SMALL_GAP:
            return _("A gap is left, as the meter still reads low. Now try the next way in.")
        return _(way.to_cause)

    def _own_score(self) -> str:
        return _("{share} right", share=percent(self.result.same_source.accuracy or 0))

    def describe(self) -> Words:
        facts = self.facts()
        own = _("The clinic’s own test says it is {own} right.", **facts)
        line = _("Its line is at a reading of about {near} in Arvo and {far} in Brin.", **facts)
        if not self.asked:
            source = _("That test is {tested} more records from the same source.", **facts)
            return Words(own, f"{source} {line}")
        label, amount = _(self.declared[self.way].label), self.values[self.way]
        setting = _("{label}: {amount}.", label=label, amount=amount)
        headline = _("It misses {brin} of the ill in Brin, and {arvo} in Arvo.", **facts)
        false = _("It visits {brin_well} of the well in Brin, and {arvo_well} in Arvo.", **facts)
        return Words(headline, f"{false} {own} {line} {setting}")

    def tables(self) -> Child:
        if not self.asked:
            return el("p", _("Check door to door, and the counts for each town will appear here."))
        columns = [
            _("Test"),
            _("Hits"),
            _("False alarms"),
            _("Misses"),
            _("Right noes"),
            _("Right"),
        ]
        caption = _("Both tests, by town. The clinic’s own test trusts the labels")
        return table(caption, columns, charts.cell_rows(self.result))

    def facts(self) -> dict[str, str]:
        result = self.result
        near, far = charts.reading_needed(result.model, np.array([0.25, 0.75]) * FURTHEST)
        return {
            "own": percent(result.same_source.accuracy or 0),
            "arvo": percent(missed(result.by_town[ARVO])),
            "brin": percent(missed(result.by_town[BRIN])),
            "arvo_well": percent(needless(result.by_town[ARVO])),
            "brin_well": percent(needless(result.by_town[BRIN])),
            "near": number(near),
            "far": number(far),
            "records": number(self.records),
            "share": percent(self.values[self.way] / 100),
            "tested": number(HELD_BACK_PEOPLE),
        }

    @outcome
    def how_many_it_misses(self) -> Outcome | None:
        """About the lesson's own records, so that a repair does not rewrite what happened."""
        if not self.asked:
            return None
        way, usual = self.usual["way"], self.usual
        first = _audit(way, usual[way] / 100, usual["records"], usual["seed"])
        share = missed(first.by_town[BRIN])
        said = _(
            "With the first records, it missed {share} of the ill in Brin.", share=percent(share)
        )
        return Outcome("few" if share < 0.15 else "some" if share <= 0.5 else "most", said)


LAB = Clinic
