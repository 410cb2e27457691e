version: "3.1"

rules:
  - rule: start over
    steps:
      - intent: start_over
      - action: action_start_over
