version: "3.1"

rules:
  # Rasa's FallbackClassifier, if added to the pipeline, gives this intent, whose own action would say nothing.
  - rule: treat an unclassified message as a question
    steps:
      - intent: nlu_fallback
      - action: action_ask

  # These are not about the rules, so the register has nothing to confirm or ask. The action's handlers reply to them.
  - rule: show more of an answer that was not understood
    steps:
      - intent: confused
      - action: action_search
  - rule: reply to a complaint
    steps:
      - intent: complaint
      - action: action_search
  - rule: reply to a request for a person
    steps:
      - intent: human
      - action: action_search
