version: "3.1"

intents: [ask_timetable, ask_fare, ask_trip_time, ask_train_type, ask_services, inform, affirm, deny, not_understood,
  greet, thanks, out_of_scope, start_over]

# The CRF tags the first three, which FrameReader turns into attributes.
# `carried` sets the slot that its group names, when a message moves from one leg of the trip to the other.
entities: [station, date, hour, origin, destination, departure_date, arrival_date, departure_hour, arrival_hour,
  ticket_class, train_type, order_number, service, party, affirm, deny, return_trip, uncovered, carried]

slots:
  origin:
    type: any
    mappings: [{type: from_entity, entity: origin}, {type: from_entity, entity: carried, group: origin}]
  destination:
    type: any
    mappings: [{type: from_entity, entity: destination}, {type: from_entity, entity: carried, group: destination}]
  departure_date:
    type: any
    mappings: [{type: from_entity, entity: departure_date}, {type: from_entity, entity: carried, group: departure_date}]
  arrival_date:
    type: any
    mappings: [{type: from_entity, entity: arrival_date}, {type: from_entity, entity: carried, group: arrival_date}]
  departure_hour:
    type: any
    mappings: [{type: from_entity, entity: departure_hour}, {type: from_entity, entity: carried, group: departure_hour}]
  arrival_hour:
    type: any
    mappings: [{type: from_entity, entity: arrival_hour}, {type: from_entity, entity: carried, group: arrival_hour}]
  ticket_class: {type: any, mappings: [{type: from_entity, entity: ticket_class}]}
  train_type:
    type: any
    mappings: [{type: from_entity, entity: train_type}, {type: from_entity, entity: carried, group: train_type}]
  order_number:
    type: any
    mappings: [{type: from_entity, entity: order_number}, {type: from_entity, entity: carried, group: order_number}]
  service: {type: any, mappings: [{type: from_entity, entity: service}]}
  # How many full tickets a fare is for. It changes no act, so it is not in the register.
  party: {type: any, mappings: [{type: from_entity, entity: party}]}
  # When the trains last shown depart, and the place in its list of the one last spoken of.
  listed: {type: any, mappings: [{type: from_entity, entity: carried, group: listed}]}
  position: {type: any, mappings: [{type: from_entity, entity: carried, group: position}]}
  # The leg that is not in hand: see railway/trip.py.
  trip: {type: any, mappings: [{type: from_entity, entity: carried, group: trip}]}
  context_site: {type: categorical, values: [office, street, platform], mappings: [{type: custom}]}
  register_ask_timetable: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_ask_fare: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_ask_train_type: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_ask_trip_time: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_ask_services: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_affirm: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_deny: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_not_understood: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_greet: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_thanks: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_out_of_scope: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_return_trip: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_uncovered: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_origin: {type: categorical, values: [0, 1, 2], initial_value: 0,
    mappings: [{type: from_entity, entity: carried, group: register_origin}]}
  register_destination: {type: categorical, values: [0, 1, 2], initial_value: 0,
    mappings: [{type: from_entity, entity: carried, group: register_destination}]}
  register_departure_date: {type: categorical, values: [0, 1, 2], initial_value: 0,
    mappings: [{type: from_entity, entity: carried, group: register_departure_date}]}
  register_arrival_date: {type: categorical, values: [0, 1, 2], initial_value: 0,
    mappings: [{type: from_entity, entity: carried, group: register_arrival_date}]}
  register_departure_hour: {type: categorical, values: [0, 1, 2], initial_value: 0,
    mappings: [{type: from_entity, entity: carried, group: register_departure_hour}]}
  register_arrival_hour: {type: categorical, values: [0, 1, 2], initial_value: 0,
    mappings: [{type: from_entity, entity: carried, group: register_arrival_hour}]}
  register_ticket_class: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}
  register_train_type: {type: categorical, values: [0, 1, 2], initial_value: 0,
    mappings: [{type: from_entity, entity: carried, group: register_train_type}]}
  register_order_number: {type: categorical, values: [0, 1, 2], initial_value: 0,
    mappings: [{type: from_entity, entity: carried, group: register_order_number}]}
  register_service: {type: categorical, values: [0, 1, 2], initial_value: 0, mappings: [{type: custom}]}

actions:
  - action_answer_timetable
  - action_answer_fare
  - action_answer_train_type
  - action_answer_trip_time
  - action_answer_services
  - action_request_origin
  - action_request_destination
  - action_request_departure_date
  - action_request_arrival_date
  - action_request_departure_hour
  - action_request_arrival_hour
  - action_request_ticket_class
  - action_request_train_type
  - action_request_order_number
  - action_request_service
  - action_request_question
  - action_request_change
  - action_confirm_origin
  - action_confirm_destination
  - action_confirm_departure_date
  - action_confirm_arrival_date
  - action_confirm_departure_hour
  - action_confirm_arrival_hour
  - action_confirm_ticket_class
  - action_confirm_train_type
  - action_confirm_order_number
  - action_confirm_service
  - action_confirm_question
  - action_confirm_journey
  - action_say_greeting
  - action_say_help
  - action_say_close
  - action_decline
  - action_start_over

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false
