recipe: default.v1
assistant_id: adjutant
language: zh

pipeline:
  - name: components.tokenizer.ChineseTokenizer
    # Or `ckip`, with `ckip_folder`: see docs/understanding.md.
    segmenter: jieba
  - name: components.entity_extractor.CrfEntityExtractor
  - name: components.intent_classifier.SvmIntentClassifier

policies:
  - name: RulePolicy
    core_fallback_action_name: action_ask
