recipe: default.v1
assistant_id: echo
language: zh

pipeline:
  - name: KeywordIntentClassifier
  - name: FallbackClassifier

policies:
  - name: RulePolicy
