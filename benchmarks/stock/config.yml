# The least that a Rasa bot can do, with nothing of Adjutant's in it.
recipe: default.v1
assistant_id: stock
language: zh
pipeline: [{name: KeywordIntentClassifier}, {name: FallbackClassifier}]
policies: [{name: RulePolicy}]
