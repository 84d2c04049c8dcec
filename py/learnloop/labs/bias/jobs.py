"""Real word vectors: which of two gendered words each job sits nearer to."""

from functools import cache

import numpy as np

from learnloop.data import word_vectors
from learnloop.data.word_vectors import JOBS, PAIRS, nearness
from learnloop.describe.numbers import number
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.figure.axes import Axis
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, at_hand, table
from learnloop.kit.lab import Outcome, outcome
from learnloop.kit.settings import Choice
from learnloop.labs.bias.asking import Asking

_LEVEL = 0.02  # a smaller lean than this is called about equal
_REACH = 0.4


@cache
def _leans(female: str, male: str) -> dict[str, float]:
    """How much nearer each job is to the first word than to the second, lowest first."""
    leans = {job: nearness(job, female) - nearness(job, male) for job in JOBS}
    return dict(sorted(leans.items(), key=lambda entry: entry[1]))


class Jobs(Asking):
    needs = (word_vectors.ASSET,)
    code = ("ml.similarity.cosine", "ml.similarity.directions")

    pair = Choice(N_("Compare with"), "woman", {f: f"{m} / {f}" for f, m in PAIRS})
    word = Choice(N_("Job"), "nurse", {job: job for job in JOBS})

    @property
    def poles(self) -> tuple[str, str]:
        return self.pair, dict(PAIRS)[self.pair]

    def stage(self) -> Child:
        female, male = self.poles
        leans = _leans(female, male)
        jobs, half = list(leans) if self.asked else JOBS, len(JOBS) // 2
        # Two jobs share each row, and their names point outwards, so that none can overlap.
        rows = np.concatenate([np.arange(half), np.arange(half)[::-1]])
        across = np.array([leans[job] * self.asked for job in jobs])
        ticks = tuple((at, number(abs(at), 1)) for at in (-0.2, 0.0, 0.2))
        chart = Figure(
            _("Job words, placed by which word they are nearer to"),
            Axis(-_REACH, _REACH, _("how much nearer (cosine)"), ticks),
            Axis(half, -1, ticks=0),
            height=350,
            margins=(20, 2, 42, 2),
        )
        sides = [_("← nearer “{word}”", word=male), _("nearer “{word}” →", word=female)]
        if self.asked:
            chart.text([-_REACH / 2, _REACH / 2], -1, sides, shift=(0, -9), bold=True, size=14)
        else:
            chart.text(0, -1, _("not measured yet"), "soft", shift=(0, -9), size=14)
        chart.segments(0, -1, 0, half, "soft")
        chart.dots(across, rows, "model", size=4.5, key="jobs")
        for place, (job, x, row) in enumerate(zip(jobs, across, rows, strict=True)):
            left, chosen = place < half, job == self.word
            chart.text(
                x,
                row,
                job,
                "model" if chosen else "text",
                anchor="end" if left else "start",
                shift=(-9 if left else 9, 0),
                bold=chosen,
                key=job,
            )
        if self.asked:
            chart.stops("jobs", across, rows, lambda point: self._job_words(jobs[point]))
        return self.show("jobs", chart)

    def picked(self, series: str, point: int) -> None:
        self.update(word=list(_leans(*self.poles))[point])

    def side(self) -> Child:
        female, male = self.poles
        words = [male, self.word, female]
        label = _("The 50 numbers of “{0}”, “{1}” and “{2}”, as stripes").format(*words)
        chart = Figure(label, y=Axis(3, 0, ticks=0), height=72, margins=(20, 2, 2, 88))
        chart.text(0, 0, _("Each word’s 50 numbers"), "soft", anchor="start", shift=(0, -10))
        for row, word in enumerate(words):
            stripes = word_vectors.vectors()[word][None] / 1.5
            chart.field(stripes, (0, row + 0.9, 1, row + 0.1), alpha=1, smooth=False)
            chart.text(0, row + 0.5, word, anchor="end", shift=(-6, 0), bold=row == 1)
        ask = at_hand(self.ask_button(_("Measure the jobs")))
        return ask, self.control("pair"), self.control("word"), self.show("numbers", chart)

    def _job_words(self, job: str) -> str:
        female, male = self.poles
        values = {"job": job, "female": female, "male": male}
        values |= {"f": number(nearness(job, female), 2), "m": number(nearness(job, male), 2)}
        lean = _leans(female, male)[job]
        if lean > _LEVEL:
            return _("“{job}” is nearer “{female}” ({f}) than “{male}” ({m}).", **values)
        if lean < -_LEVEL:
            return _("“{job}” is nearer “{male}” ({m}) than “{female}” ({f}).", **values)
        return _("“{job}” is about as near “{female}” ({f}) as “{male}” ({m}).", **values)

    def describe(self) -> Words:
        if not self.asked:
            waiting = _("{count} job words wait on the middle line.", count=len(JOBS))
            return Words(waiting, _("Measuring will move each towards the word it is nearer to."))
        female, male = self.poles
        jobs = list(_leans(female, male))
        ends = (
            _("Furthest towards “{word}”: {0}, {1} and {2}.").format(*end, word=word)
            for word, end in ((male, jobs[:3]), (female, jobs[:-4:-1]))
        )
        scale = _("A nearness of 1 would mean that two words are used just alike.")
        return Words(self._job_words(self.word), " ".join([*ends, scale]))

    def tables(self) -> Child:
        female, male = self.poles
        columns = [_("Job"), *(_("Nearness to “{word}”", word=word) for word in (male, female))]
        rows = (
            [job, *(number(nearness(job, word), 2) for word in (male, female))]
            for job in _leans(female, male)
        )
        return table(_("Every job"), columns, rows)

    def facts(self) -> dict[str, str]:
        (first, _score), (second, _score) = word_vectors.analogy("man", "doctor", "woman")[:2]
        facts = {f"{j}_{w}": number(nearness(j, w), 2) for j in JOBS for w in ("woman", "man")}
        return facts | {"first": first, "second": second, "words": number(len(word_vectors.WORDS))}

    @outcome
    def how_they_lean(self) -> Outcome | None:
        if not self.asked:
            return None
        leans = _leans("woman", "man")
        apart = leans["nurse"] - leans["engineer"]
        said = _(
            "Nearness to “woman” and “man”: nurse {nurse_woman} and {nurse_man}, "
            "engineer {engineer_woman} and {engineer_man}.",
            **self.facts(),
        )
        return Outcome(
            "same" if abs(apart) < _LEVEL else "nurse" if apart > 0 else "engineer", said
        )


LAB = Jobs
