version: "3.1"
intents: [greet, nlu_fallback]
actions: [action_echo]
