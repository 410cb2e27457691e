version: "3.1"

rules:
  - rule: respond to who
    steps:
      - intent: who
      - action: action_ask
  - rule: respond to where
    steps:
      - intent: where
      - action: action_ask
  - rule: respond to when
    steps:
      - intent: when
      - action: action_ask
  - rule: respond to what
    steps:
      - intent: what
      - action: action_ask
  - rule: respond to affirm
    steps:
      - intent: affirm
      - action: action_ask
  - rule: respond to deny
    steps:
      - intent: deny
      - action: action_ask
  - rule: respond to greet
    steps:
      - intent: greet
      - action: action_ask
  - rule: respond to thanks
    steps:
      - intent: thanks
      - action: action_ask
  - rule: respond to help
    steps:
      - intent: help
      - action: action_ask
