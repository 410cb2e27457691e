# Whisper writes as the text before it is written: here in Traditional characters, with numbers as they are said.
# {words} are the project's own.
prompt: 以下是普通話的句子。{words}他等了三十分鐘，買了兩張票，一共一千五百元。
between_words: 、

# Taiwan writes these too where OpenCC would change them, as in 台北, 了解 and 公布.
either_way: 台了布占污雇凶念周
