# Everything that the assistant says in its own words. {braces} are filled in.
title: 副官
greet: 你好，我是副官。用平常的話問就可以，我會找出相關條文給你看；找不到會直說。
help: |-
  我會從已收錄的法規與手冊裡找出條文，附上出處，不會自己編答案。
  ・直接問，例如「軍官婚假幾天」；也可以接著問「那喪假呢」
  ・查條文，例如「兵役法第3條」
  ・告訴我身分，例如「我是替代役」，之後會照這個身分查
  ・答得不對，就說「不是這個」
thanks: 不客氣，還有問題隨時再問。
affirm: 好的，還有想查的嗎？
empty: 請用文字告訴我想問什麼，例如「婚假有幾天」。
too_long: 訊息超過 {limit} 字的上限，請縮短後再問一次。
stale: 這個選項已經過期了，請重新輸入問題。
no_such_number: 現在沒有這個編號的選項，請直接輸入問題。
sample: 目前還沒有匯入文件，回答來自虛構的範例手冊，不是真實規定。

# Questions back
related: 我不確定哪一條能回答你的問題。下面的條文可能有關，但不一定適用。可以選一條，或再多說一點。
own_related: 我不確定下面的內容是不是你要問的，請看看是否適用。可以選一項，或再多說一點。
way_out: 都不是或不確定的話，請回「{reply}」，我會列出各種情形的規定。
other_values: 如果是{values}，請直接輸入。
unsure: 不確定
cases: 各種情形的規定不同，下面分別列出，請看哪一條適用。
which_of_these: 請問是哪一個？
which_document: 請問是哪一部法規或文件的條文？
missing_request: 關於「{topic}」，你想知道什麼？
confirm: 你是要問「{question}」嗎？
confirm_said: 你是說「{question}」嗎？
misheard: 抱歉，我聽錯了。請再說一次，或改用打字。
misheard_again: 抱歉，還是聽錯了。請換個說法，或改用打字。
taken_as_heard: 我沒有聽得很清楚，先當作「{question}」。如果不對，請改用打字。
yes_syllables: 對是嗯  # A reply of one syllable that sounds like one of these is a yes.
guess: 你是想問「{question}」嗎？也可以換個說法。
rejected_guess: 你是想問「{question}」嗎？是的話請回「對」，也可以選下面的條文。
rejected: 那會是下面這些嗎？也可以換個說法。
rephrase: 請換個說法再問一次，說明身分和想辦的事會更好找。
"yes": 對
"no": 不是
dont_know: [不知道, 不確定, 不清楚, 我不知道, 我不確定, 都不是, 其他, 都可以]

# No answer
no_answer: 收錄的文件裡找不到這個問題的答案，建議洽詢承辦單位。
no_answer_sample: 範例手冊裡找不到這個問題的答案。目前還沒有匯入其他文件。
nearest: 下面是最接近的條文，不一定適用。
respelt: 已依讀音改用「{question}」查詢。
part_unanswered: 「{question}」在收錄的文件裡找不到答案，建議洽詢承辦單位。
part_unsure: 「{question}」我不確定哪一條能回答，只列出可能有關的條文。
nothing_else: 收錄的文件裡沒有其他相關條文了，建議洽詢承辦單位。
no_document: 沒有收錄這部法規或文件，請確認名稱，或洽詢承辦單位。
no_article: 《{document}》沒有這一條，也可能已經刪除。
gone: 這項內容已經更新或移除，請重新輸入問題。

# An answer
heading: 《{document}》{article}
heading_page: "{heading}（第 {page} 頁）"
own_heading: 本單位的答覆
own_document: 本單位的答覆
own_chosen: 這是承辦人員為「{title}」指定的條文。
own_notice: 這是承辦人員寫的答覆，不是法規條文。
notice: ※ {notice}
perhaps: 這一條可能也有關，請確認是否適用。
borrowed: 這是其他身分的規定，依{document}{article}也適用。
amended: 修正日期 {date}
exported: 資料日期 {date}
authority: 依{article}，主管機關{named}。
attachment: 詳細內容在附件裡，我沒有收錄附件，請開啟連結查看。
attachment_read: 詳細內容在附件裡，可以直接問我其中的項目，或開啟連結查看。
attachment_search: 查{attachment}
attachment_opening: 「{attachment}」共有 {count} 項，以下是開頭的部分。要看其他項目，請輸入項目的名稱或項次。
no_attachment: 我沒有收錄「{document}」的這份附件或這個項目，請開啟連結查看：{url}
reject: 不是這個
whole: 看整條條文
reference: 看{document}{article}
applied: 查{document}

# The user's status. The group of `declaration` is what they say that they are, and not whose relative.
declaration: (?:^|[\s,。])(?:我|本人)(?:現在|目前|其實)?(?:是|在當|在服|正在服|當|服|改成)?(?:一[個名位])?(?![^\s,。]{0,9}?(?:[家眷]屬|遺族|的(?:太太|老[婆公]|先生|配偶|[男女]?朋?友|家[人長]|同學|兒子|女兒|小孩|[爸媽父母哥姊姐弟妹])))([^\s,。]{2,8})
status_applied: 以「{status}」的身分查詢。
status_noted: 好的，接下來會依「{status}」的身分查詢。請問想問什麼？
birth_noted: 好的，記下是 {year} 年（民國 {republic} 年）出生。請問想問什麼？
change_status: 更改身分
or: 或

# Offered at the start of a web chat, when the document is in the library.
starters:
  - {document: 國軍軍官士官請假規則, question: 婚假有幾天}
  - {document: 召集規則, question: 教召可以請假嗎}
  - {document: 徵兵規則, question: 收到兵單還可以延期嗎}
  - {document: 替代役役男出境管理辦法, question: 替代役可以出國嗎}
  - {document: 雲杉訓練中心軍官士官請假規定, question: 婚假有幾天}
  - {document: 雲杉訓練中心任務清單, question: 誰決定勤務支援的優先順序}
  - {document: 雲杉訓練中心任務清單, question: 災害應變中心開設分幾級}
  - {document: 雲杉訓練中心用語辭典, question: 戰備整備是什麼}

# What is not a question about the rules
complaint: 抱歉，沒有幫上忙。我是自動查詢程式，不能受理或轉達意見，這裡也沒有承辦人員的聯絡方式。要反映問題，請洽提供這項服務的單位，或通知書、公文上寫的承辦單位。也可以換個說法，我再查一次。
human: 我是自動查詢程式，沒辦法轉接真人，這裡也沒有承辦人員的聯絡方式。請洽提供這項服務的單位，或通知書、公文上寫的承辦單位。想查規定的話，可以繼續問我。
confused: 請告訴我想問的事，或是哪一條、哪個詞看不懂，我會找出條文給你看。
confused_asked: 我還在找適用的條文。請回答上面的問題或選一個選項，也可以用自己的話再說一次想問的事。
confused_own: 這是承辦人員寫的答覆，我不能改寫。有不清楚的地方，請洽承辦單位。
explained_title: 這一條講的是「{title}」。
explained_whole: 我不會改寫條文，以免失真。下面是整條條文。
explained_terms: 條文裡的「{terms}」另有定義，一併列出。
explained_more: 還是不清楚的話，可以問我其中一個詞，或洽詢承辦單位。
explained_between: 」、「
definition: 「{term}」的定義

# A citation by a shortened name
name_taken: 我把你說的名稱當作《{document}》。
name_unsure: 沒有收錄名稱完全相同的文件。你要找的是下面這一部嗎？

# A document that a clerk has renamed or superseded
renamed: 《{old}》已更名為《{document}》。
superseded: 《{old}》已由《{document}》取代。
superseded_onward: 新文件的條號和內容可能不同。可以選下面的項目，或直接說想問的事。

# The office's contact details, which the clerk sets in the console. Until then, `human` and `complaint` are said.
contact_unknown: 這裡還沒有承辦人員的聯絡方式。
# Whole messages that ask for a person or complain, also in a project whose NLU data lacks those intents.
human_said: (?:我|請|幫我|想|要|可以|有沒有|有)*(?:轉接?|找|聯絡|聯繫)?(?:人工|真人|客服|專人|承辦人員?)+(?:服務|的?電話|的?聯絡方式)?嗎?|聯絡(?:方式|電話)|(?:請問)?你們的?(?:地址|電話)(?:是|在)?(?:哪裡?|幾號|多少|什麼)?
complaint_said: 我?要?(?:客訴|抱怨|投訴)你?們?|(?:這個?系統|你們?的?(?:服務)?)?(?:好|很|真|超|有夠)(?:爛|差|難用|沒用)|(?:爛|難用)(?:死|透)了
contact_request: 我是自動查詢程式，沒辦法即時轉接真人。
contact_complaint: 抱歉，沒有幫上忙。你可以向承辦單位反映，也可以換個說法，我再查一次。
contact_rejection: 一直找不到想要的答案，可以洽詢承辦單位。
contact_name: 承辦單位：{value}
contact_phone: 電話：{value}
contact_email: 電子郵件：{value}
contact_address: 地址：{value}
contact_url: 網站：{value}
contact_note: "{value}"
contact_hours: 服務時間：{value}
contact_closed: 現在不是服務時間，下次服務時間是 {moment} 起。
hours_weekdays: [週一, 週二, 週三, 週四, 週五, 週六, 週日]
hours_daily: 每天
hours_through: "{first}至{last}"
hours_and: 、
hours_between: ；
hours_moment: "{month} 月 {day} 日（{weekday}）{time}"
hours_usual_zone: Asia/Taipei  # any other time zone is named
hours_zone: "{time}（{zone} 時間）"

# Leaving a question for a person
leave: 留言給承辦人員
leave_offer: 也可以留言給承辦人員，請輸入「留言」。
leave_in_private: 想留言給承辦人員，請在和我的一對一聊天裡輸入「留言」，回覆才不會被群組裡的人看到。
leave_type: 請用一則訊息寫下想問承辦人員的事，送出前會再讓你確認。承辦人員會在這裡回覆，不必留電話或身分證字號。
leave_confirm: |-
  要把這個問題留給承辦人員嗎？
  「{question}」
  承辦人員會看到這段對話，預計 {due} 前回覆。要修改或補充，請直接重新輸入。
leave_masked: 電話和身分證字號已經遮蔽，承辦人員看不到，會在這裡回覆你。
leave_not_urgent: 留言不會馬上有人看到，緊急的事請先打上面的電話。
leave_send: 送出留言
leave_search: 改用自動查詢
leave_cancel: 取消留言
leave_cancelled: 好的，這則留言沒有送出。想查規定可以繼續問我。
leave_done: 已留言給承辦人員，預計 {due} 前回覆。{where}等候時可以繼續問我；要查看或撤回，請輸入「我的留言」。
leave_where_page: 回覆會出現在這個對話裡，之後用同一個瀏覽器回來也看得到。
leave_where_push: 回覆會傳到這個聊天室，請不要封鎖這個帳號。
leave_repeated: 這個問題已經留過了，不必再留一次。
leave_most_open: 一次最多只能有 {most} 則留言等候回覆。請等承辦人員回覆，或先撤回一則。
leave_most_daily: 24 小時內最多只能留言 {most} 次，請晚一點再試，或直接洽詢承辦單位。
leave_full: 目前等候回覆的留言太多，暫時不能再留言。請晚一點再試，或直接洽詢承辦單位。
leave_off: 承辦單位目前不接受留言，這則留言沒有送出。請直接洽詢承辦單位。
left: 我的留言
left_count: 你有 {count} 則留言正在等候承辦人員回覆。
left_none: 目前沒有等候回覆的留言。
left_due: "{number}. 「{question}」預計 {due} 前回覆。"
left_late: "{number}. 「{question}」已經超過預計的回覆時間，抱歉。急的話請直接洽詢承辦單位。"
left_withdraw: 撤回留言
left_withdraw_number: 撤回第 {number} 則
left_withdrawn: 已撤回留言「{question}」，承辦人員不會再回覆這一則。
clerk_reply: |-
  【承辦人員的回覆】
  你的留言：「{question}」

  {answer}

  這一則是承辦人員本人寫的。接下來的訊息仍由自動查詢程式回答。
# Each pattern is matched against the whole message, without its spaces and punctuation.
leave_said: (?:我|請|幫我|想|要|可以|那|還是|再|怎麼|如何)*(?:給承辦人?員?)?留(?:個|一下)?[言話](?:給(?:承辦(?:人員?|單位)?|真人|專人|客服|你們))?(?:嗎|好了|吧)?
leave_send_said: (?:好的?|對|是的?|要|可以|ok|yes|沒錯|沒問題|確定|確認|請|幫我|送出(?:留言)?|傳送)+(?:啊|吧|謝謝)?
leave_cancel_said: (?:我|先|那)*(?:取消|不要|不用|不必|不是|不對|不|算|no|不留言?)(?:留言)?了?(?:謝謝)?
left_said: (?:我的|查看|查詢|看)+留言(?:呢|進度)?|(?:我的)?留言(?:進度|有?回覆?了[嗎沒])|承辦人?員?有?回覆?了[嗎沒]
left_withdraw_said: (?:我|請|幫我|想|要)*(?:撤回|取消|收回|刪除)(?:我的)?留言
