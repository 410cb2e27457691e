version: "3.1"

rules:
  # Rasa's FallbackClassifier, if added to the pipeline, gives this intent, whose own action would say nothing.
  - rule: treat an unclassified message as a question
    steps:
      - intent: nlu_fallback
      - action: action_ask
