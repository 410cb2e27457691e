version: "3.1"
nlu:
  - intent: greet
    examples: |
      - hello
      - good morning
rules:
  - rule: echo
    steps:
      - or: [{intent: greet}, {intent: nlu_fallback}]
      - action: action_echo
