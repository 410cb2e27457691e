version: "3.1"

intents: [greet, nlu_fallback]

slots:
  count:
    type: any
    influence_conversation: false
    mappings:
      - type: custom
  first:
    type: any
    influence_conversation: false
    mappings:
      - type: custom

responses:
  utter_greet:
    - text: hello yourself

actions:
  - action_echo
