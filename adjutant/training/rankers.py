"""Training LambdaMART, the paper's model and the fusion stage."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rich.progress import track

from adjutant.dialogue.questions import Questions
from adjutant.ranking.candidate import Candidate, feature_table
from adjutant.ranking.cascade import described, model_file
from adjutant.ranking.facets import Facets
from adjutant.ranking.features import Features
from adjutant.ranking.fusion import Fusion, fusion_inputs
from adjutant.ranking.lambdamart import LambdaMart
from adjutant.ranking.paper_features import PaperFeatures
from adjutant.ranking.recipes import paper_candidates
from adjutant.ranking.shortlist import Scorer, rerank, shortlist
from adjutant.ranking.sisters import sister_inputs, sisters_of
from adjutant.settings import Settings
from adjutant.training.examples import FOLDS, Example, Replay, shelved_items
from adjutant.training.followups import fit_leaning
from adjutant.understanding.model import load_understanding


@dataclass(frozen=True)
class Graded:
    example: Example
    candidates: list[Candidate]
    grades: np.ndarray

    @classmethod
    def of(cls, example: Example, candidates: list[Candidate]) -> "Graded":
        return cls(example, candidates, np.array([example.grade(candidate) for candidate in candidates]))

    def shortlisted(self, model: LambdaMart, facets: Facets) -> list[Candidate]:
        return shortlist(self.example.question, model(self.candidates), facets)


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


def fit_fusion(graded: Sequence[Graded], shortlists: Sequence[list[Candidate]]) -> Fusion:
    right = []
    for each, candidates in zip(graded, shortlists, strict=True):
        grades = [each.example.grade(candidate) for candidate in candidates]
        right.append([0 < grade == max(grades) for grade in grades])
    return Fusion.train([fusion_inputs(candidates) for candidates in shortlists], right)


def fit_sisters(graded: Sequence[Graded], fused: Sequence[list[Candidate]], facets: Facets) -> Fusion:
    """From ambiguous questions against plain ones. With no sisters to learn from, the model never raises a doubt."""
    inputs, right = [], []
    for each, candidates in zip(graded, fused, strict=True):
        question, kind = each.example.question, each.example.item.set
        sisters = sisters_of(question, candidates, facets)
        if sisters and kind in ("single", "ambiguous"):
            inputs.append([sister_inputs(question, candidates[0], sister, facets) for sister in sisters])
            right.append([kind == "ambiguous"] * len(sisters))
    return Fusion.train(inputs, right) if inputs else Fusion({"bias": -40.0})


def gather(settings: Settings, scratch: Path) -> tuple[Fusion, list[Graded], list[Graded]]:
    """The model of follow-ups, and with its help the examples for the default model and for the paper's."""
    understanding = load_understanding(settings)
    questions = Questions(settings, understanding)
    paper = PaperFeatures(understanding)
    features = Features(questions.facets, understanding)
    ours, papers = [], []
    shelved, replay = list(shelved_items(settings, scratch)), Replay(questions, understanding)
    leaning = fit_leaning(shelved, replay)
    for item, shelf in track(shelved, "Features"):
        for example in replay.examples(item, shelf, leaning):
            if candidates := described(shelf, example.question, features, example.allows):
                ours.append(Graded.of(example, candidates))
            if item.set == "single" and item.gold and (candidates := paper_candidates(shelf, example.question, paper)):
                papers.append(Graded.of(example, candidates))
    return leaning, ours, papers


def train_rankers(settings: Settings, scorer: Scorer | None, report: Callable[[str], None]) -> None:
    """Write the models into the project's data/models, once all of them are trained."""
    with tempfile.TemporaryDirectory() as scratch:
        leaning, ours, papers = gather(settings, Path(scratch))
    facets = Facets(settings.data / "facets.yml")
    shortlists = held_out_shortlists(ours, facets)
    models: dict[str, LambdaMart | Fusion] = {
        "followups.json": leaning,
        "lambdamart.txt": fit_lambdamart(ours),
        "paper.txt": fit_lambdamart(papers),
    }
    variants: dict[Scorer | None, list[list[Candidate]]] = {None: shortlists}
    if scorer:
        pairs = track(list(zip(ours, shortlists, strict=True)), "Reranker")
        variants[scorer] = [rerank(scorer, each.example.question, best) for each, best in pairs]
    for reader, lists in variants.items():
        models[model_file("fusion", reader)] = fusion = fit_fusion(ours, lists)
        models[model_file("sisters", reader)] = fit_sisters(ours, list(map(fusion, lists)), facets)
    folder = settings.data / "models"
    folder.mkdir(exist_ok=True)
    for name, model in models.items():
        model.save(folder / name)
    answerable = [(each.example, best) for each, best in zip(ours, shortlists, strict=True) if each.example.answerable]
    first = np.mean([example.grade(best[0]) > 0 for example, best in answerable])
    report(f"Wrote {', '.join(models)} in {folder}, from {len(ours)} examples.")
    report(f"On documents held out, LambdaMART puts the right article first for {first:.3f} of them.")
