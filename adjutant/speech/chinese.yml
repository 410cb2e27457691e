# Whisper writes as the text before it is written: here in Traditional characters, with numbers as they are said.
# {words} are the project's own, each followed by `after_word`. Given noise Whisper may repeat the last sentence,
# so that is one which no user says.
prompt: "{words}三十分鐘、兩張、一千五百元。以下是普通話的句子。"
after_word: 、

# Taiwan writes these too where OpenCC would change them, as in 台北, 了解 and 公布.
either_way: 台了布占污雇凶念周巨娘局厘
# In Taiwan these mostly stand in names, as in 范先生, so they change only in text that is plainly Simplified.
in_names: 范余游郁涂朴岳杰庄托
