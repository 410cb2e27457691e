# When two wordings are one question, so that an entry for one answers the other.
# Any word that is not listed here must be the same in both, and in the same place.

# Dropped wherever they stand.
padding: [請問一下, 請問, 想請問, 我想請問, 想問, 我想問, 我想知道, 想知道, 請教, 問一下, 一下, 不好意思, 麻煩了, 謝謝你, 謝謝, 感謝, 你好, 您好,
          到底, 究竟, 大概, 嗎, 呢, 啊, 吧, 喔, 啦, 呀, 耶, 欸, 的話, 的, 如果, 要是, 假如, 是不是, 是否, 是]
# Dropped where they open the question.
openings: [對了, 另外, 麻煩, 那麼, 那, 我們, 我, 本人]
# Dropped before a status that opens the question, as in 我現在在當某某.
before_status: [現在, 目前, 其實, 正在, 在, 當, 服, 一個, 一名, 一位]
# Each line is one mood, wherever it stands. A question in another mood is another question.
moods:
  may: [可以, 可不可以, 可以不可以, 能, 能夠, 能不能, 可否, 能否, 得否, 行不行]
  may_not: [不可以, 不能, 不可, 不得, 不准]
  must: [要, 要不要, 需要, 需不需要, 須要, 必須, 一定要, 一定得, 應該]
  need_not: [不用, 不需要, 不必, 不須, 不需, 不一定要]
  must_not: [不要]
# A mood that says nothing beside an asking word: 要去哪拿 asks what 去哪拿 does.
idle_mood: must
# Each line is one asking word, wherever it stands.
asking:
  - [什麼時候, 甚麼時候, 什麼時間, 何時, 幾時, 哪時候, 哪天, 哪一天]
  - [哪裡, 哪邊, 哪兒, 何處, 什麼地方, 去哪, 去哪裡, 去哪邊, 在哪, 在哪裡, 在哪邊, 到哪裡]
  - [為什麼, 為甚麼, 為何]
# Each line is one asking word, whose place matters: 多久可以請假 is not 可以請假多久.
asking_in_place:
  - [多久, 多長, 多長時間]
  - [幾天, 幾日, 多少天, 有幾天, 有多少天]
  - [什麼, 甚麼, 啥, 哪些]
  - [怎麼, 如何, 怎樣, 怎麼樣]
  - [誰, 何人, 哪位]
  - [多少]
  - [幾]
  - [哪]
# Each line is one word, in its place.
synonyms:
  - [有, 有沒有]
  - [會, 會不會]
  - [算, 算不算]
# May stand before or after their object: 申請外宿, 外宿申請.
movable: [申請, 辦理]
# A pattern for a negation that is not part of asking, as it is in 能不能.
negation: (?:^|(.))(?!不好意思)[不沒未無](?!\1)
