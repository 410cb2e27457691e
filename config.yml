recipe: default.v1
assistant_id: adjutant
language: zh

pipeline:
  - name: adjutant.components.tokenizer.ChineseTokenizer
    # Or `ckip`, with `ckip_folder`: see docs/understanding.md.
    segmenter: jieba
  - name: adjutant.components.entity_extractor.CrfEntityExtractor
  - name: adjutant.components.intent_classifier.SvmIntentClassifier
  - name: adjutant.components.question_parts.QuestionParts
  - name: adjutant.components.form_answers.FormAnswers

policies:
  # Search, confirm or ask: see docs/dialogue-manager.md.
  - name: adjutant.components.register_policy.RegisterPolicy
    turn_concepts: [affirm, deny, greet, thanks, help]
    turn_attributes: [who, where, when, what, subject, request, person, unit, event, weapon, time, document]
    # The search hardly depends on the kind of question or on an entity's type, so only deep doubt is worth a turn.
    # This is a quarter, times the recogniser's 0.65 for a word that it has heard well enough.
    threshold: 0.16
    thresholds: {subject: 0.6, request: 0.6, affirm: 0.5, deny: 0.5, greet: 0.5, thanks: 0.5, help: 0.5}
    hidden_units: 32
    updates: 900
  # For Rasa's own intents, such as /restart.
  - name: RulePolicy
    enable_fallback_prediction: false
