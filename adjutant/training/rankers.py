"""Training LambdaMART, the paper's model and the fusion stage."""

import random
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rich.progress import track

from adjutant.dialogue.project_data import ProjectData
from adjutant.errors import AdjutantError
from adjutant.ranking.candidate import Candidate, by_article, feature_table
from adjutant.ranking.facets import Facets
from adjutant.ranking.logit import Logit
from adjutant.ranking.pipeline import Pipeline
from adjutant.ranking.recipes import default_candidates, model_file, paper_candidates
from adjutant.ranking.stages.chances import chance_inputs
from adjutant.ranking.stages.fusion import Fusion, fusion_inputs
from adjutant.ranking.stages.lambdamart import LambdaMart
from adjutant.ranking.stages.reranker import Reranker, Scorer
from adjutant.ranking.stages.shortlist import Shortlist
from adjutant.ranking.stages.sisters import sister_inputs, sisters_of
from adjutant.search.vectors import Pieces, load_vectors
from adjutant.settings import Settings
from adjutant.threads import THREADS
from adjutant.training.examples import FOLDS, Example, Replay, training_items
from adjutant.training.followups import builder_with, fit_followups
from adjutant.understanding.model import load_understanding

# One question in so many is ranked by its words alone, as all are while a library's vectors are being made.
_WITHOUT_VECTORS = 5
# The last stages have few weights, and the reranker's time goes on their examples.
_MOST_OF_A_KIND = 500
_MOST_WEIGHT = 3.0


@dataclass(frozen=True)
class Graded:
    """An example's candidates, each graded 0, 1 or 2 as by Item.grade."""

    example: Example
    candidates: list[Candidate]
    grades: np.ndarray

    @classmethod
    def of(cls, example: Example, candidates: list[Candidate]) -> "Graded":
        return cls(example, candidates, np.array([example.grade(candidate) for candidate in candidates]))

    def shortlisted(self, model: LambdaMart, facets: Facets) -> list[Candidate]:
        search = self.example.search
        return Shortlist(facets)(search, model(search, self.candidates))


def fit_lambdamart(graded: Sequence[Graded]) -> LambdaMart:
    usable = [each for each in graded if each.grades.any()]
    if not usable:
        raise AdjutantError(
            "Too few documents have training questions whose answers are found, so none can be held out. "
            "Add questions about other documents to data/ranking."
        )
    names = list(usable[0].candidates[0].evidence)
    tables = [feature_table(names, each.candidates) for each in usable]
    # The model serves any library, so the one with most questions must not decide everything.
    counts = Counter(each.example.snapshot for each in usable)
    weights = [min((max(counts.values()) / counts[each.example.snapshot]) ** 0.5, _MOST_WEIGHT) for each in usable]
    return LambdaMart.train(names, tables, [each.grades for each in usable], weights)


def held_out_shortlists(graded: Sequence[Graded], facets: Facets) -> list[list[Candidate]]:
    """Fusion must learn from the scores that LambdaMART gives to questions it has not seen."""
    models = [
        fit_lambdamart([g for g in graded if g.example.fold != k]) for k in track(range(FOLDS), "Held-out models")
    ]
    return [each.shortlisted(models[each.example.fold], facets) for each in graded]


def fit_fusion(graded: Sequence[Graded], shortlists: Sequence[list[Candidate]]) -> Logit:
    right = []
    for each, candidates in zip(graded, shortlists, strict=True):
        grades = [each.example.grade(candidate) for candidate in candidates]
        right.append([0 < grade == max(grades) for grade in grades])
    return Logit.train([fusion_inputs(candidates) for candidates in shortlists], right)


def fit_sisters(graded: Sequence[Graded], fused: Sequence[list[Candidate]], facets: Facets) -> Logit:
    """From ambiguous questions against plain ones. With no sisters to learn from, the model never raises a doubt."""
    inputs, right = [], []
    for each, candidates in zip(graded, fused, strict=True):
        question, kind = each.example.question, each.example.item.set
        sisters = sisters_of(question, candidates, facets)
        if sisters and kind in ("single", "ambiguous"):
            inputs.append([sister_inputs(question, candidates[0], sister, facets) for sister in sisters])
            right.append([kind == "ambiguous"] * len(sisters))
    return Logit.train(inputs, right) if inputs else Logit({"bias": -40.0})


def fit_chances(graded: Sequence[Graded], fused: Sequence[list[Candidate]]) -> Logit:
    """An ambiguous question is left out: its label names one of several articles that answer it."""
    inputs, right = [], []
    for each, candidates in zip(graded, fused, strict=True):
        articles = by_article(candidates) if each.example.item.set != "ambiguous" else []
        inputs += [[row] for row in chance_inputs(articles)] if articles else []
        right += [[each.example.grade(clauses[0]) > 0] for clauses in articles]
    return Logit.train(inputs, right)


def gather(settings: Settings, scratch: Path, also: Sequence[Path]) -> tuple[Logit, list[Graded], list[Graded]]:
    """The model of follow-ups, and with its help the examples for the default model and for the paper's."""
    understanding, vectors = load_understanding(settings), load_vectors(settings)
    data = ProjectData.load(settings, understanding)
    by_words, by_both = (Pipeline(default_candidates(understanding, data.facets, each)) for each in (None, vectors))
    paper = Pipeline(paper_candidates(understanding))
    items = list(training_items(settings, scratch, also))
    if vectors:
        for snapshot in track({snapshot for _, snapshot in items}, "Vectors"):
            vectors.fill(Pieces(snapshot.edition), threads=THREADS)
    followups = fit_followups(items, data, understanding)
    replay = Replay(builder_with(followups, data, understanding))
    ours, papers = [], []
    for number, (item, snapshot) in enumerate(track(items, "Features")):
        default = by_words if number % _WITHOUT_VECTORS == 0 else by_both
        for example in replay.examples(item, snapshot):
            if candidates := default.rank(example.search):
                ours.append(Graded.of(example, candidates))
            if item.set == "single" and item.gold and (candidates := paper.rank(example.search)):
                papers.append(Graded.of(example, candidates))
    return followups, ours, papers


def _balanced(graded: Sequence[Graded]) -> list[int]:
    """The numbers of some examples, so that no library's questions of one kind outweigh the others."""
    kinds: dict[object, list[int]] = {}
    for number, each in enumerate(graded):
        kinds.setdefault((each.example.snapshot, each.example.item.set), []).append(number)
    chance = random.Random(0)
    return [i for numbers in kinds.values() for i in chance.sample(numbers, min(len(numbers), _MOST_OF_A_KIND))]


def fit_last_stages(
    graded: Sequence[Graded], shortlists: Sequence[list[Candidate]], facets: Facets, scorer: Scorer | None
) -> dict[str, Logit]:
    """Fusion, sisters and chances, by their file names."""
    searches = [each.example.search for each in graded]
    if scorer:
        pairs = track(list(zip(searches, shortlists, strict=True)), "Reranker")
        shortlists = [Reranker(scorer)(search, best) for search, best in pairs]
    fusion = fit_fusion(graded, shortlists)
    fused = list(map(Fusion(fusion), searches, shortlists))
    models = {"fusion": fusion, "sisters": fit_sisters(graded, fused, facets), "chances": fit_chances(graded, fused)}
    return {model_file(name, scorer): model for name, model in models.items()}


def train_rankers(
    settings: Settings, scorer: Scorer | None, report: Callable[[str], None], also: Sequence[Path] = ()
) -> None:
    """Write the models into the project's data/models, once all of them are trained."""
    with tempfile.TemporaryDirectory() as scratch:
        followups, ours, papers = gather(settings, Path(scratch), also)
    facets = Facets(settings.data / "facets.yml")
    shortlists = held_out_shortlists(ours, facets)
    models: dict[str, LambdaMart | Logit] = {"followups.json": followups, "lambdamart.txt": fit_lambdamart(ours)}
    if papers:
        models["paper.txt"] = fit_lambdamart(papers)
    drawn = _balanced(ours)
    for reader in dict.fromkeys((None, scorer)):
        models |= fit_last_stages([ours[i] for i in drawn], [shortlists[i] for i in drawn], facets, reader)
    folder = settings.data / "models"
    folder.mkdir(exist_ok=True)
    for name, model in models.items():
        model.save(folder / name)
    answerable = [(each.example, best) for each, best in zip(ours, shortlists, strict=True) if each.example.answerable]
    first = np.mean([example.grade(best[0]) > 0 for example, best in answerable])
    report(f"Wrote {', '.join(models)} in {folder}, from {len(ours)} examples.")
    report(f"On documents held out, LambdaMART puts the right article first for {first:.3f} of them.")
