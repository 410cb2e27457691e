"""Training LambdaMART, the paper's model and the fusion stage."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rich.progress import track

from adjutant.dialogue.project_data import ProjectData
from adjutant.ranking.candidate import Candidate, feature_table
from adjutant.ranking.facets import Facets
from adjutant.ranking.logit import Logit
from adjutant.ranking.pipeline import Pipeline
from adjutant.ranking.recipes import default_candidates, model_file, paper_candidates
from adjutant.ranking.stages.fusion import Fusion, fusion_inputs
from adjutant.ranking.stages.lambdamart import LambdaMart
from adjutant.ranking.stages.reranker import Reranker, Scorer
from adjutant.ranking.stages.shortlist import Shortlist
from adjutant.ranking.stages.sisters import sister_inputs, sisters_of
from adjutant.settings import Settings
from adjutant.training.examples import FOLDS, Example, Replay, training_items
from adjutant.training.followups import builder_with, fit_followups
from adjutant.understanding.model import load_understanding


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
    names = list(usable[0].candidates[0].evidence)
    tables = [feature_table(names, each.candidates) for each in usable]
    return LambdaMart.train(names, tables, [each.grades for each in usable])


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


def gather(settings: Settings, scratch: Path) -> tuple[Logit, list[Graded], list[Graded]]:
    """The model of follow-ups, and with its help the examples for the default model and for the paper's."""
    understanding = load_understanding(settings)
    data = ProjectData.load(settings, understanding)
    default, paper = Pipeline(default_candidates(understanding, data.facets)), Pipeline(paper_candidates(understanding))
    ours, papers = [], []
    items = list(training_items(settings, scratch))
    followups = fit_followups(items, data, understanding)
    replay = Replay(builder_with(followups, data, understanding))
    for item, snapshot in track(items, "Features"):
        for example in replay.examples(item, snapshot):
            if candidates := default.rank(example.search):
                ours.append(Graded.of(example, candidates))
            if item.set == "single" and item.gold and (candidates := paper.rank(example.search)):
                papers.append(Graded.of(example, candidates))
    return followups, ours, papers


def train_rankers(settings: Settings, scorer: Scorer | None, report: Callable[[str], None]) -> None:
    """Write the models into the project's data/models, once all of them are trained."""
    with tempfile.TemporaryDirectory() as scratch:
        followups, ours, papers = gather(settings, Path(scratch))
    facets = Facets(settings.data / "facets.yml")
    shortlists = held_out_shortlists(ours, facets)
    models: dict[str, LambdaMart | Logit] = {
        "followups.json": followups,
        "lambdamart.txt": fit_lambdamart(ours),
        "paper.txt": fit_lambdamart(papers),
    }
    variants: dict[Scorer | None, list[list[Candidate]]] = {None: shortlists}
    if scorer:
        pairs = track(list(zip(ours, shortlists, strict=True)), "Reranker")
        variants[scorer] = [Reranker(scorer)(each.example.search, best) for each, best in pairs]
    for reader, lists in variants.items():
        models[model_file("fusion", reader)] = fusion = fit_fusion(ours, lists)
        fused = [Fusion(fusion)(each.example.search, best) for each, best in zip(ours, lists, strict=True)]
        models[model_file("sisters", reader)] = fit_sisters(ours, fused, facets)
    folder = settings.data / "models"
    folder.mkdir(exist_ok=True)
    for name, model in models.items():
        model.save(folder / name)
    answerable = [(each.example, best) for each, best in zip(ours, shortlists, strict=True) if each.example.answerable]
    first = np.mean([example.grade(best[0]) > 0 for example, best in answerable])
    report(f"Wrote {', '.join(models)} in {folder}, from {len(ours)} examples.")
    report(f"On documents held out, LambdaMART puts the right article first for {first:.3f} of them.")
