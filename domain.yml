version: "3.1"

intents: [who, where, when, what, affirm, deny, greet, thanks, help]

entities: [person, unit, event, weapon, time, document]

# One slot for each field of adjutant.dialogue.memory.Memory.
slots:
  question: &memory
    type: any
    influence_conversation: false
    mappings:
      - type: custom
  intent: *memory
  entities: *memory
  answered: *memory
  rejected: *memory
  facets: *memory
  status: *memory
  offers: *memory

actions:
  - action_respond

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false
