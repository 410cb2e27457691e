version: "3.1"

intents: [who, where, when, what, affirm, deny, greet, thanks, help]

entities: [person, unit, event, weapon, time, document]

# One slot for each field of adjutant.dialogue.memory.Memory.
slots:
  question: {type: any, influence_conversation: false, mappings: [{type: custom}]}
  intent: {type: any, influence_conversation: false, mappings: [{type: custom}]}
  entities: {type: any, influence_conversation: false, mappings: [{type: custom}]}
  answered: {type: any, influence_conversation: false, mappings: [{type: custom}]}
  rejected: {type: any, influence_conversation: false, mappings: [{type: custom}]}
  awaiting: {type: any, influence_conversation: false, mappings: [{type: custom}]}
  status: {type: any, influence_conversation: false, mappings: [{type: custom}]}
  proposal: {type: any, influence_conversation: false, mappings: [{type: custom}]}
  offers: {type: any, influence_conversation: false, mappings: [{type: custom}]}

actions:
  - action_search
  - action_confirm
  - action_ask

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false
