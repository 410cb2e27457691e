"""The manager on simulated railway dialogues: `python -m benchmarks.railway [success] [measures] [contexts]`."""

import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from adjutant.dialogue.manager.manager import CLASSIFIERS, Manager
from adjutant.dialogue.manager.options import Options
from adjutant.dialogue.manager.register import Task
from tests.manager.policies import trained_policy
from tests.support import ROOT

sys.path.append(str(ROOT / "examples" / "railway"))

from railway.journey import ATTRIBUTES, QUESTIONS, configured
from railway.simulation import evaluation
from railway.simulation.dialogues import Conditions, simulate
from railway.simulation.stories import wizard
from railway.simulation.wizard import strategy
from railway.wording import PROJECT

CORPUS, TRIALS = 900, 3000
PLOT = ROOT / "docs" / "images" / "railway-success.png"


def default_network(**changes: object) -> Options:
    """The project's task, on a network of the policy's default size."""
    defaults = {name: Options.__fields__[name].default for name in ("hidden_units", "updates")}
    return configured(**defaults | changes)


def row(name: str, shares: Sequence[float]) -> None:
    print(f"| {name} | " + " | ".join(f"{share:.2%}" for share in shares) + " |", flush=True)


def measures() -> None:
    dialogues = evaluation.corpus(configured(), CORPUS)
    turns = sum(len(dialogue.examples) for dialogue in dialogues)
    print(f"\n| {CORPUS} dialogues, {turns} turns | Exact | Strategy | Coherent | Error |")
    for classifier in CLASSIFIERS:
        row(classifier, evaluation.cross_validate(default_network(classifier=classifier), dialogues))
    row("Without the value 2", evaluation.cross_validate(default_network(), dialogues, evaluation.without_doubt))
    row("Without context", evaluation.cross_validate(default_network(context=[]), dialogues))
    row("Site, by vote", evaluation.cross_validate(default_network(fusion="vote"), dialogues))
    row("Kind of user, as features", evaluation.cross_validate(default_network(context=["user_kind"]), dialogues))


def contexts() -> None:
    dialogues = evaluation.corpus(configured(), CORPUS)
    for variable in ("site", "user_kind"):
        print(f"\n| {variable}: trained / tested | Exact | Strategy | Coherent | Error |")
        for pair, shares in evaluation.across_contexts(default_network(context=[]), dialogues, variable).items():
            row(pair, shares)


def success() -> None:
    with tempfile.TemporaryDirectory() as folder:
        trained_policy(PROJECT, Path(folder))
        manager = Manager.load(Path(folder) / "policy")
    task = manager.task

    def with_threshold(threshold: float) -> Task:
        return replace(task, thresholds={**task.thresholds, **dict.fromkeys(ATTRIBUTES + QUESTIONS, threshold)})

    rivals = {
        "Learned policy": (manager.choose, task),
        "Its teacher": (wizard, task),
        "Confirm every value": (lambda state: strategy(state, False)[0], with_threshold(2)),
        "Read every journey back": (lambda state: strategy(state, True)[0], task),
        "Never confirm": (lambda state: strategy(state, False)[0], with_threshold(0)),
    }
    print("\n| | Questions | Whole dialogues | Turns a question | Values misheard | Questions, answers unchecked |")
    results = {}
    for name, (choose, its_task) in rivals.items():
        result = results[name] = evaluation.success(simulate(choose, its_task, TRIALS, "trial", Conditions()))
        unchecked = evaluation.success(simulate(choose, its_task, TRIALS // 3, "trial", Conditions(notices=0)))
        print(
            f"| {name} | {result.questions:.1%} | {result.dialogues:.1%} | {result.turns:.2f} "
            f"| {result.misheard:.1%} | {unchecked.questions:.1%} |",
            flush=True,
        )
    examples = [e for dialogue in simulate(wizard, task, 500, "trial", Conditions()) for e in dialogue.examples]
    start = time.process_time()
    chosen = [manager.choose(state) for state, _ in examples]
    seconds = (time.process_time() - start) / len(examples)
    following = sum(act in strategy(state) for act, (state, _) in zip(chosen, examples, strict=True)) / len(examples)
    print(f"It follows the strategy in {following:.1%} of turns, at {seconds * 1000:.2f} ms of CPU time a choice.")
    plot({name: result for name, result in results.items() if name != "Its teacher"})


def plot(results: Mapping[str, evaluation.Success]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.6), layout="tight")
    axes = figure.subplots()
    for name, result in results.items():
        point = result.turns, 100 * result.questions
        colour, above = ("tab:blue", 7) if name == "Learned policy" else ("grey", -15)
        axes.plot(*point, "o", color=colour)
        axes.annotate(name, point, xytext=(0, above), textcoords="offset points", ha="center")
    axes.margins(0.2)
    axes.set(xlabel="Turns a question", ylabel="Questions answered as meant (%)", ylim=(None, 100))
    axes.set_title("Simulated travellers, 15% of values misheard")
    figure.savefig(PLOT, dpi=110)


PARTS = {"success": success, "measures": measures, "contexts": contexts}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
