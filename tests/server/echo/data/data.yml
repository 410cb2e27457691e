version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hello
      - good morning

rules:
  - rule: greet
    steps:
      - intent: greet
      - action: utter_greet
  - rule: echo
    steps:
      - intent: nlu_fallback
      - action: action_echo
