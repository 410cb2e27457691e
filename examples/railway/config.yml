recipe: default.v1
assistant_id: railway
language: zh

pipeline:
  - name: railway.frame_reader.TranscriptMender
  - name: adjutant.components.tokenizer.ChineseTokenizer
  - name: adjutant.components.entity_extractor.CrfEntityExtractor
  - name: adjutant.components.intent_classifier.SvmIntentClassifier
  - name: railway.frame_reader.FrameReader

policies:
  - name: adjutant.components.register_policy.RegisterPolicy
    concepts: [ask_timetable, ask_fare, ask_train_type, ask_trip_time, ask_services]
    turn_concepts: [affirm, deny, not_understood, greet, thanks, out_of_scope, return_trip, uncovered]
    attributes: [origin, destination, departure_date, arrival_date, departure_hour, arrival_hour, ticket_class,
      train_type, order_number, service]
    threshold: 0.7
    # A wrong question shows at once in its answer, and small talk is never confirmed.
    # A recogniser is seldom sure of a lone 對 or 不是, and asking again would only get the same syllable.
    thresholds: {ask_timetable: 0.5, ask_fare: 0.5, ask_train_type: 0.5, ask_trip_time: 0.5, ask_services: 0.5,
      affirm: 0.2, deny: 0.2, not_understood: 0, greet: 0, thanks: 0, out_of_scope: 0, return_trip: 0, uncovered: 0}
    acceptance: affirm
    rejection: deny
    context: [site]
    hidden_units: 128
    updates: 3000
    weight_decay: 0.005
    confirms:
      action_confirm_question: [ask_timetable, ask_fare, ask_train_type, ask_trip_time, ask_services]
      action_confirm_journey: [ask_timetable, ask_fare, ask_train_type, ask_trip_time, ask_services, origin, destination,
        departure_date, arrival_date, departure_hour, arrival_hour, ticket_class, train_type, order_number, service]
      action_confirm_origin: [origin]
      action_confirm_destination: [destination]
      action_confirm_departure_date: [departure_date]
      action_confirm_arrival_date: [arrival_date]
      action_confirm_departure_hour: [departure_hour]
      action_confirm_arrival_hour: [arrival_hour]
      action_confirm_ticket_class: [ticket_class]
      action_confirm_train_type: [train_type]
      action_confirm_order_number: [order_number]
      action_confirm_service: [service]
    requires:
      action_answer_timetable: [origin, destination, departure_date|arrival_date]
      action_answer_fare: [origin, destination]
      action_answer_trip_time: [origin, destination]
      action_answer_train_type: [origin, destination]
      action_decline: [uncovered]
    # A new route or time starts a new list of trains, and is no longer about a fare or a service.
    replaces:
      origin: [order_number, ask_services]
      destination: [order_number, ask_services]
      train_type: [order_number, ask_fare, ask_services]
      departure_date: [arrival_date, order_number, ask_fare, ask_services]
      arrival_date: [departure_date, order_number, ask_fare, ask_services]
      departure_hour: [arrival_hour, order_number, ask_fare, ask_services]
      arrival_hour: [departure_hour, order_number, ask_fare, ask_services]
      order_number: [ask_fare, ask_services]
      return_trip: [origin, destination, departure_hour, arrival_hour, order_number]
      ask_timetable: [order_number]
      ask_fare: [ticket_class]
      ask_services: [service]
    # A reply to one of these belongs to the enquiry in hand, and replaces nothing.
    completing: [action_request_origin, action_request_destination, action_request_departure_date,
      action_request_arrival_date, action_request_departure_hour, action_request_arrival_hour,
      action_request_ticket_class, action_request_train_type, action_request_order_number, action_request_service,
      action_confirm_origin, action_confirm_destination, action_confirm_departure_date, action_confirm_arrival_date,
      action_confirm_departure_hour, action_confirm_arrival_hour, action_confirm_ticket_class,
      action_confirm_train_type, action_confirm_order_number, action_confirm_service]
  - name: RulePolicy
    enable_fallback_prediction: false
    # No story holds the one rule's intent, and going through them all is slow.
    check_for_contradictions: false
