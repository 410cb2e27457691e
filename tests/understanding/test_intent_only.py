"""Examples that are labelled with an intent alone."""

from adjutant.understanding.model import load_understanding

UNLABELLED = """\
version: "3.1"
nlu:
- intent: timetable
  metadata: {intent_only: true}
  examples: |
    - 明天台北的時刻表
    - 明天左營的時刻表
    - 明天新竹的時刻表
"""


def entity_exports(settings):
    return set((settings.home / "understanding").glob("entities-*"))


def test_they_teach_the_svm_and_leave_the_crf_as_it_was(travel):
    before = load_understanding(travel).parse("明天台北的時刻表")
    exports = entity_exports(travel)
    (travel.data / "more.yml").write_text(UNLABELLED, "utf-8")
    after = load_understanding(travel).parse("明天台北的時刻表")
    assert after.intent == "timetable"
    assert after.entities == before.entities != ()
    assert entity_exports(travel) == exports
