"""The messages that ask for one article's gist."""

import json
from pathlib import Path
from string import Template

from pydantic import BaseModel, Extra, ValidationError

from adjutant.datafiles import read_yaml
from adjutant.errors import AdjutantError
from adjutant.library.document import Article
from adjutant.search.gists import Gist

PromptEntry = dict[str, str]

# With the instructions and the reply, this fits the 4,096 tokens that local servers commonly give a model.
_MOST_CHARACTERS = 2000
_LONGEST_NAME = 100


class Example(BaseModel):
    """An article with a good gist."""

    document: str
    label: str
    text: str
    title: str
    questions: list[str]


class Prompt(BaseModel, extra=Extra.forbid):
    """The entries of prompt.yml."""

    instructions: str
    article: str
    examples: list[Example]
    again: dict[str, str]

    @classmethod
    def load(cls, own: Path | None = None) -> "Prompt":
        bundled = Path(__file__).with_name("prompt.yml")
        try:
            prompt = cls(**read_yaml(bundled) | (read_yaml(own.expanduser()) if own else {}))
        except (ValidationError, TypeError, RuntimeError) as error:
            cause = " ".join(str(error).split())
            raise AdjutantError(f"{own} is not a prompt ({cause}). Give it the form of {bundled}.") from error
        if "$text" not in prompt.article:
            raise AdjutantError(f"In {own}, `article` lacks $text, so the model would see no article. Add it.")
        return prompt

    @property
    def example_gists(self) -> list[Gist]:
        return [Gist(example.title, tuple(example.questions)) for example in self.examples]

    def asking(self, document: str, article: Article) -> list[PromptEntry]:
        messages = [{"role": "system", "content": self.instructions}]
        for example in self.examples:
            gist = json.dumps(example.dict(include={"title", "questions"}), ensure_ascii=False)
            messages.append(self._putting(example.document, Article(example.label, example.text)))
            messages.append({"role": "assistant", "content": gist})
        return [*messages, self._putting(document, article)]

    def asking_again(self, document: str, article: Article, fault: str) -> list[PromptEntry]:
        """Without the faulty reply, which a small model would repeat."""
        *before, last = self.asking(document, article)
        return [*before, last | {"content": f"{last['content']}\n{self.again.get(fault, '')}"}]

    def _putting(self, document: str, article: Article) -> PromptEntry:
        names = {"document": document, "heading": article.heading, "label": article.label}
        content = Template(self.article).safe_substitute(
            {key: name[:_LONGEST_NAME] for key, name in names.items()}, text=article.text[:_MOST_CHARACTERS]
        )
        return {"role": "user", "content": content}
