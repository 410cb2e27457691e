# How a follow-up is told from a new question. Patterns are matched against the message without spaces or punctuation.

# Another thing put into the last question: the group is that thing.
swap:
  - ^(?:那麼?|啊|阿)?(?:如果是?|要是|若是?|假如是?|換成|改成|換作)?(.{1,14}?)的?(?:的話)?(?:呢|咧|勒|也一樣嗎?|也(?:是|是這樣|適用|可以|行|有|要|算|能|會)嗎|一樣嗎)$
  - ^(?:那麼?)?(?:如果是|換成|改成|換作|要是是)(.{1,14}?)的?(?:的話)?$
  - ^(?:那麼?)?(.{1,14}?)的話$
  - ^那麼?(.{2,6}?)的?$
# Things of which a question names one at a time, so that a new one replaces the old.
contrasts:
  - 因公|作戰|因病|生病|病故|意外|自殺
  - '[一二三四五六七八九十\d]+等|[甲乙丙丁][等上級]|特優|優等|[重中輕]度'
  - 第[一二三四五六七八九十\d]+[類階段次級]+
  - '[一二三四五六七八九十兩\d]+(週|個月|歲)'
  - 博士班?|碩士班?|研究所|大學部?|專科班?|高中部?|國中部?
  - 結婚|婚假|喪假|奔喪|病假|事假|公假|陪產假?|產假
  - 爸爸|媽媽|爸媽|父母|阿公|阿嬤|爺爺|奶奶|外公|外婆|祖父母|岳父|岳母|老婆|配偶|兄弟姊妹|哥哥|姊姊|弟弟|妹妹
  - 平時|戰時
  - 退學|休學|開除
# Signs that a message leans on the last one. A trained model weighs them: rename none without retraining.
cues:
  pointer: 那個|這個|[這那][筆種些項張份段間]|那部分|它|他們|^那?[他她]|剛剛|剛才|上面|前面說|該項|其中
  opening_pointer: ^那?([這那][個筆種些項張份段間樣次時邊]|那部分|它|[他她])
  then: ^那
  later: ^那?.{0,4}(之後|以後|後來|裡面|中途|過程|期間)
  again: 也|還|再|的話
  verb_first: ^那?(可以|可不可以|能|要|會|是|有|需要|一定|最[多少久長晚]|多久|什麼時候|誰|由誰|從|在|去|怎麼|沒|不|被|如果|每|一[次年個])
# Openings that announce another topic.
new_topic: ^(對了|另外|換個|還有一|再問|想再問|順便)
# Several questions in one message. One ends at `closing`, or at any asking word when the next opens with `further`.
closing: '[?嗎呢]+'
further: 另外|還有|再來|順便|以及|而且|然後|再問|也想問|第二|對了|又
# Two phrases in a row that each ask for a figure are two questions too.
how_much: 多久|多少|幾[天歲年次]|幾個月|什麼時候
# Openings of what only goes on with the question before it.
alternative: 還是|或|不是|抑或
# A comparison, whose two groups are each asked about as `side`. Punctuation and spaces stand in the message here.
comparison:
  - (?:^|[\s,。]|問)(?!請問|想問)「?([^\W跟和與的]{2,7}?)」? ?(?:跟|和|與|及|、|vs\.?) ?「?([^\W跟和與的是在]{2,7}?)」?[ ,]?(?:到底|究竟|兩者|之間)?(?:的|有|是)?(?:什麼|甚麼|啥|何|哪裡|哪些)?(?:差在哪|差別|差異|差哪|差什麼|不同|不一樣|區別|分別是|怎麼分|如何區[分別]|是一樣的?(?:東西)?嗎|是不是一樣|是同一.{1,3}嗎)
side: 什麼是{}
# A comparison in some respect. The groups are the one thing, and the other with the respect, which is asked of both.
likening:
  - (?:^|[\s,。]|問)(?!請問|想問)([^\W跟和與]{2,10}?)(?:跟|和|與)([^\W跟和與]{2,16}?(?:,\w{2,6}?)?),?(?:到底|究竟)?(?:是?不?是?一樣嗎|是不是一樣|相同嗎|有(?:什麼|何|啥|沒有)?(?:差別?|差異|不同|不一樣)|差在哪|差多少|(?:誰|哪[個種邊])\w{0,4}比較)
# A request for a definition, which is the same whoever asks.
definition: (?:什麼|啥)[是叫]|何謂|什麼意思|的定義|^\w{2,6}是(?:什麼|啥)\w{0,2}\W*$
# Words for a side of any subject. A question made only of these has no subject of its own.
aspects: [
  申請, 辦, 辦理, 核准, 核定, 批, 批准, 准, 決定, 同意, 審, 審核, 審查, 負責, 管, 通知, 提出, 送, 交, 繳, 報, 報到, 開, 找, 跟, 向, 由, 給, 發, 發給, 核發,
  領, 拿, 付, 出, 賠, 罰, 算, 計算, 請, 用, 做, 去, 來, 到, 在, 帶, 附, 準備, 檢附, 補, 改, 延, 延長, 延期, 取消, 撤回, 分期, 分次, 代辦, 代領, 處理, 收到,
  文件, 資料, 證件, 證明, 條件, 資格, 期限, 時間, 程序, 流程, 費用, 錢, 金額, 上限, 限制, 例外, 結果, 標準, 規定, 單位, 機關, 地方, 人, 次, 次數, 天, 年, 月,
  最多, 最少, 最長, 最短, 最晚, 最快, 最高, 最低, 至少, 提前, 超過, 逾期, 過期, 之後, 以後, 之前, 以前, 內, 前, 後, 完, 再, 才, 就, 能, 會, 被, 得, 沒, 不, 沒有, 不服, 沒過,
  一次, 一年, 一個月, 每, 總共, 開始, 下來, 自己, 別人, 家人, 本人, 一定, 必須, 須, 應, 時, 起, 為止, 處罰
]
# The words that make a sentence a question.
asking: 什麼時候|什麼[是叫]?|啥|何時|多久|多少錢?|幾(個月|[天日年歲點次個倍])?|[由跟找向]?誰|[去在到跟向]?哪(裡|邊|些|個(單位|機關)?)?|怎[麼樣]+辦?|如何|為何|嗎|可不可以|能不能|要不要|會不會|有沒有|是不是|算不算|需不需要|[是可能得應]否|(?<!任)何[種處人者謂項]
# Ruling out the value of a facet, which is the group. With a space or a comma after it, 不是 is a "no" to something else.
denial: (?:(?<!是)不是|並非)(?:在?[當服])?([^\W是我]{1,6})
# Choosing an option by its number, which is the group. Numerals are Arabic by the time that this is matched.
option_number: (?:我?[選要是])?第?([1-9])[個項號種]?
# In reply to "did you say…?": how a no opens, and a correction, whose group is what was meant.
saying_no: 不[是對]|你?[聽搞弄]?錯了
correction: (?:(?:不[是對]|錯了).{0,8}?(?:我?[說問講]的是|我是?要?[說問](?:的是)?|(?<![不可但還就])是)|我?[說問講]的是|我是要?[說問]|我要問的是|是(?!不是|否)|(?:不[是對]|錯了)[啦喔啊]?)(.{2,})
# What may end a bare topic without being part of it.
particles: 呢咧啊啦喔哦
