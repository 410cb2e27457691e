# For `rasa test`.
version: "3.1"

stories:
  - story: a whole question is searched
    steps:
      - user: 你好
        intent: greet
      - action: action_search
      - intent: when
        entities: [event, subject, request]
      - action: action_search
      - user: 謝謝
        intent: thanks
      - action: action_search

  - story: a question with no subject is asked about
    steps:
      - intent: where
        entities: [request]
      - action: action_ask

  - story: a subject with no question is asked about
    steps:
      - intent: what
        entities: [subject]
      - action: action_ask

  - story: a doubtful entity is confirmed
    steps:
      - intent: who
        entities: [unit, subject, request]
      - slot_was_set: [register_unit: 2]
      - action: action_confirm
      - user: 對
        intent: affirm
      - action: action_search
