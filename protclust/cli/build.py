"""`protclust build` and `protclust update`."""

import json
import shlex
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from protclust.cli.options import DatabaseOption, InputsArgument, ThreadsOption, parse_memory
from protclust.cli.output import progress_bars, say
from protclust.settings import Engine, FamilyMethod, Settings
from protclust.text import counted, some

if TYPE_CHECKING:
    from protclust.pipeline import Summary

_VERDICTS = ("supported", "conflicts", "unsupported", "nameable", "unknown")

ReferenceOption = Annotated[
    Path | None, typer.Option(metavar="DB", help="A protclust database of trusted entries, to check names against.")
]
EnzymeOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="ENZYME's enzyme.dat, for synonyms and numbers.")
]
ShrinkOption = Annotated[
    bool, typer.Option("--allow-shrink", help="Go on even if most entries would go, or the input looks cut short.")
]
AllPairsOption = Annotated[
    bool | None, typer.Option("--all-pairs/--needed-pairs", help="Keep every hit, also within large families.")
]
EngineOption = Annotated[Engine | None, typer.Option(help="What searches all against all.  [build's default: builtin]")]
HitsOption = Annotated[Path | None, typer.Option(metavar="FILE", help="BLAST tabular output, in place of the search.")]
FamiliesOption = Annotated[
    FamilyMethod | None, typer.Option(help="How superfamilies are cut into families.  [build's default: refined]")
]
ThresholdOption = Annotated[
    float | None,
    typer.Option(metavar="E", help="The CLAN score that links names, down to 1e-6.  [build's default: 1e-2]"),
]
TaxonomyOption = Annotated[Path | None, typer.Option(metavar="PATH", help="An NCBI taxonomy dump, for lineages.")]
DomainsOption = Annotated[Path | None, typer.Option(metavar="FILE", help="A Pfam or InterProScan table, for domains.")]
DetectorsOption = Annotated[
    list[Path] | None, typer.Option("--detector", metavar="FILE", help="A detector of your own, in SQL. Repeatable.")
]
MemoryOption = Annotated[
    int | None, typer.Option(metavar="SIZE", parser=parse_memory, help="The most memory to use.  [default: 4GB]")
]
SchedulerOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Search on this Dask scheduler.")]


def build(
    context: typer.Context,
    inputs: InputsArgument,
    db: DatabaseOption,
    allow_shrink: ShrinkOption = False,
    reference: ReferenceOption = None,
    enzyme: EnzymeOption = None,
    engine: EngineOption = None,
    all_pairs: AllPairsOption = None,
    hits: HitsOption = None,
    families: FamiliesOption = None,
    clan_threshold: ThresholdOption = None,
    taxonomy: TaxonomyOption = None,
    domains: DomainsOption = None,
    detectors: DetectorsOption = None,
    threads: ThreadsOption = None,
    memory: MemoryOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Cluster proteins by sequence and by name, and list where the two disagree.

    Building over an existing database keeps its decisions, your own tables and its finished search.
    """
    from protclust import pipeline

    with progress_bars() as progress:
        summary = pipeline.build(inputs, db, Settings(**_given_settings(context)), progress, allow_shrink=allow_shrink)
    _print_summary("Built", db, inputs, summary)


def update(
    context: typer.Context,
    inputs: InputsArgument,
    db: DatabaseOption,
    add: Annotated[bool, typer.Option("--add", help="Keep the entries that the input lacks.")] = False,
    allow_shrink: ShrinkOption = False,
    reference: ReferenceOption = None,
    enzyme: EnzymeOption = None,
    engine: EngineOption = None,
    all_pairs: AllPairsOption = None,
    hits: HitsOption = None,
    families: FamiliesOption = None,
    clan_threshold: ThresholdOption = None,
    taxonomy: TaxonomyOption = None,
    domains: DomainsOption = None,
    detectors: DetectorsOption = None,
    threads: ThreadsOption = None,
    memory: MemoryOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Bring a database to the next release, and say what changed.

    Only new and changed sequences are searched. Settings are those of the last run, unless given here.
    """
    from protclust import pipeline

    with progress_bars() as progress:
        summary = pipeline.update(
            inputs, db, add=add, allow_shrink=allow_shrink, progress=progress, **_given_settings(context)
        )
    _print_summary("Updated", db, inputs, summary)


def _given_settings(context: typer.Context) -> dict[str, Any]:
    given = {name: context.params[name] for name in Settings.__dataclass_fields__}
    given |= {name: Path(given[name]) for name in ("hits", "taxonomy", "domains", "reference", "enzyme") if given[name]}
    given["detectors"] = tuple(map(Path, given["detectors"] or ())) or None
    return {name: value for name, value in given.items() if value is not None}


def _print_summary(verb: str, db: Path, inputs: list[Path], summary: "Summary") -> None:
    counts = summary.counts
    results = {
        "read": [counted(counts["entries"], "entry", "entries")],
        "search": [counted(counts["representatives"], "representative"), counted(counts["hits"], "hit")],
        "families": [
            counted(counts["superfamilies"], "superfamily", "superfamilies"),
            counted(counts["families"], "family", "families"),
        ],
        "names": [counted(counts["clan_clusters"], "CLAN cluster"), counted(counts["clan_subclusters"], "sub-cluster")],
        "findings": [counted(counts["findings"], "finding")],
    }
    say(f"\n{verb} {db} in {summary.seconds:.1f} s.\n")
    for stage, seconds in summary.stages.items():
        say(f"  {stage:<9}{seconds:>7.1f} s   {', '.join(results.get(stage, []))}".rstrip())
    say("")
    _print_counts(
        "Names", {name.replace("conflicts", "conflicting"): summary.verdicts.get(name, 0) for name in _VERDICTS}
    )
    _print_counts("Kinds", summary.findings)
    if summary.statuses.keys() - {"open"}:
        _print_counts("Statuses", summary.statuses)
    has_reference = json.loads(summary.database.runs()[-1]["settings"])["reference"]
    if not has_reference and 2 * counts["unjudged"] > counts["entries"]:
        say("\nMost names have too few relatives here to be judged. Give --reference; `protclust reference` makes one.")
    steps = {"curate": "", "report": " --status all -o findings.html"}
    if len(inputs) == 1 and has_reference and inputs[0].is_file():
        steps["apply"] = f" {shlex.quote(inputs[0].as_posix())} -o {shlex.quote(f'corrected_{inputs[0].name}')}"
    if summary.changes:
        say("\nSince the last run:")
        for subject, label in [("entry", "Entries"), ("family", "Families"), ("finding", "Findings")]:
            _print_counts(label, {change: n for (of, change), n in summary.changes.items() if of == subject})
        if dropped := summary.dropped:
            say(f"\nNo longer found, though confirmed, and so in no report or corrected copy: {some(dropped)}.")
        steps["sql"] = ' "FROM changes"'
    else:
        if summary.changes is not None:
            say("\nNo entry, family or finding has changed since the last run.")
        steps["sql"] = ' "FROM memberships"'
    say("\nNext:")
    for command, arguments in steps.items():
        say(f"  protclust {command} --db {shlex.quote(db.as_posix())}{arguments}")


def _print_counts(label: str, counts: dict[str, int]) -> None:
    if counts:
        text = ", ".join(f"{count:,}\0{name}" for name, count in counts.items())
        say(textwrap.fill(text, 80, initial_indent=f"  {label:<10}", subsequent_indent=" " * 12).replace("\0", " "))
