"""Why an entry was or was not listed: its verdict, the features behind it, and the entries behind those."""

from dataclasses import dataclass

from protclust.errors import ProtclustError
from protclust.steps import sql
from protclust.store import Database
from protclust.text import NO_NAME

_PANELS = {
    "experimental": "entries whose function rests on an experiment",
    "trusted": "curated entries",
    "automatic": "automatic names, as nothing curated is close",
}
_OUTCOMES = {"own": "For its own name", "rival": "For the name of {}"}


@dataclass(frozen=True)
class Feature:
    outcome: str  # own or rival
    name: str
    meaning: str
    value: float
    weight: float

    @property
    def log_odds(self) -> float:
        return self.value * self.weight


@dataclass(frozen=True)
class Witness:
    accession: str
    name: str | None
    side: str  # namesake, rival or other
    trust: str
    identity: float
    coverage: float
    bitscore: float  # 0 if it does not align


@dataclass(frozen=True)
class Listing:
    finding_id: str
    kind: str
    priority: float
    status: str


@dataclass(frozen=True)
class Explanation:
    accession: str
    name: str | None
    trust: str
    verdict: str
    doubt: float | None
    suggested_name: str | None
    head: str  # the entry whose alignments these are
    panel: str | None
    rival: str | None
    error_rate: float | None
    rival_chance: float | None
    features: list[Feature]
    relatives: list[Witness]
    findings: list[Listing]

    def rows(self) -> list[tuple[str, str | None]]:
        """Lines of plain text, each with the accession that it is about, if any."""
        lines = [(line, None) for line in (*self._verdict(), *self._features())]
        if not self.relatives:
            return [*lines]
        return [*lines, ("", None), ("Relatives", None), *((_described(one), one.accession) for one in self.relatives)]

    def lines(self) -> list[str]:
        return [line for line, _ in self.rows()]

    def _verdict(self) -> list[str]:
        doubt = "" if self.doubt is None else f", with a chance of {self.doubt:.1%} that the name is wrong"
        lines = [f"{self.accession}  {self.name or NO_NAME}  ({self.trust})", f"Verdict: {self.verdict}{doubt}."]
        if self.suggested_name:
            lines.append(f"Suggested name: {self.suggested_name}")
        lines += [f"Listed as {one.kind} {one.finding_id}: {one.priority:.2f}, {one.status}." for one in self.findings]
        if not self.findings:
            lines.append(f"Not listed: {self._why_not()}.")
        if self.panel:
            lines.append(f"Judged by {_PANELS[self.panel]}.")
        if self.head != self.accession:
            lines.append(f"The evidence is that of {self.head}, which is nearly identical and annotated alike.")
        if self.doubt is not None and self.error_rate is not None:
            lines.append(f"Before any evidence, {self.error_rate:.1%} of such names are taken to be wrong.")
        return lines

    def _why_not(self) -> str:
        if self.verdict == "supported":
            return "its namesakes are among its nearest relatives" if self.panel else "the reference has this entry"
        if not self.panel:
            return "no relative was found that could judge it"
        if self.doubt is None:
            return "its name claims no one function, and no better name is sure enough"
        return "too little speaks against its name, though little supports it"

    def _features(self) -> list[str]:
        lines = []
        for outcome, title in _OUTCOMES.items():
            if shown := [feature for feature in self.features if feature.outcome == outcome]:
                lines += ["", f"{title.format(self.rival):<56}{'value':>7}{'weight':>7}{'effect':>7}"]
                lines += [f"  {f.meaning:<54}{f.value:>7.2f}{f.weight:>7.2f}{f.log_odds:>+7.2f}" for f in shown]
                total = sum(feature.log_odds for feature in shown)
                lines.append(f"  {'Log odds against a function that none of them has':<68}{total:>+7.2f}")
        return lines


def _described(relative: Witness) -> str:
    likeness = f"{relative.identity:.0%} over {relative.coverage:.0%}" if relative.bitscore else "unrelated"
    return f"  {relative.side:<9}{relative.accession:<11} {likeness:<15}{relative.trust:<13}{relative.name or ''}"


def explain(database: Database, accession: str) -> Explanation:
    """The verdict on an input entry, with its reasons."""
    with database.snapshot():
        found = database.query(sql("explain/verdict"), {"accession": accession})
        if not found:
            raise ProtclustError(_why_no_verdict(database, accession))
        verdict = found[0]
        values, hits = verdict.pop("features") or [], verdict.pop("relatives") or []
        weights = database.query("SELECT outcome, feature, meaning, weight FROM verdict_weights ORDER BY place")
        query = "SELECT accession, name, trust FROM all_proteins WHERE accession IN (SELECT unnest(?::VARCHAR[]))"
        proteins = {row["accession"]: row for row in database.query(query, [[hit["accession"] for hit in hits]])}
        findings = database.query(sql("explain/findings"), {"accession": verdict["accession"]})
    is_weighed = {"own": verdict["doubt"] is not None, "rival": bool(verdict["rival_chance"])}
    features = [
        Feature(row["outcome"], row["feature"], row["meaning"], value, row["weight"])
        for row, value in zip(weights, values, strict=False)
        if value and is_weighed[row["outcome"]]
    ]
    relatives = [Witness(**hit | proteins[hit["accession"]]) for hit in hits]
    return Explanation(**verdict, features=features, relatives=relatives, findings=[Listing(**row) for row in findings])


def _why_no_verdict(database: Database, accession: str) -> str:
    known = database.query("SELECT in_reference FROM all_proteins WHERE lower(accession) = lower(?)", [accession])
    if not known:
        return f"There is no entry {accession} in {database.path}."
    if known[0]["in_reference"]:
        return f"{accession} is an entry of the reference, which is trusted and never judged."
    return f"{database.path} was built before protclust gave verdicts. Run `protclust update` to get them."
