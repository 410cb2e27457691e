# What a question asks for, and what such an answer looks like. The first type whose `asked` matches is taken.
# `asked` is matched against the question, and `answer` against a clause whose numerals are Arabic.
# `highlight` names the intent under which the clause's one match is highlighted.
types:
  - name: age
    asked: 幾歲|年齡|多大|年紀
    answer: '\d+歲(以上|以下)?'
    highlight: when
  - name: hour
    asked: 幾點
    answer: '((上午|下午|晚間|晚上|夜間|中午|凌晨|清晨)?\d+時(\d+分)?至?)+'
    highlight: when
  - name: share
    asked: 幾倍|幾成|幾趴|比例|比率|百分之|幾折|費率|幾%
    answer: '分之\d|\d倍|\d%|\d成|\d折|全額|半'
  - name: money
    asked: 多少錢|幾元|金額|數額|(罰|賠|領|給|發|補助|補貼|收|繳)多少|基數|(發|給|領|賠)幾個月
    answer: '\d元|基數|新臺幣|俸額|分之\d|\d倍|\d個月'
  - name: duration
    asked: 多久|多長|幾(天|日|年|個月|月|週|周|個?小時|分鐘|個?禮拜)|多少(天|日|年|時間)|天數|日數|期限|年限|期間為
    answer: '(?<![\d年月第])\d+(\.\d+)?(個?月|個?工作[日天]|日|天|年(\d+個月)?|週|星期|小時|分鐘)(以內|以上|以下|內|前)?(至?\d+(個月|日|年)(以下)?)?'
    highlight: when
  - name: moment
    asked: 何時|什麼時候|什麼時間|幾時|哪天|哪一天|哪一?年|幾號|時間是
    answer: '(\d+(年|個?月|日|時))+(以?[前內]|起|底前?)?|[之當次翌]日(起|止)?|每(年|月|週|日)'
    highlight: when
  - name: count
    asked: 幾(次|個|人|位|名|級|分|支|種|期|科|項)|多少
    answer: '\d+(次|個|人|位|名|級|分|種|期|科|項|點|公)'
  - name: penalty
    asked: 會怎樣|會怎麼樣|被關|判刑|坐牢|處罰|刑責|罰則|被罰
    answer: 徒刑|拘役|罰金|罰鍰|處罰|懲處|懲罰|移送|廢止|撤銷|追繳|喪失
  - name: place
    asked: 哪裡|哪邊|哪兒|何處|去哪|在哪|到哪|[向跟]哪|送哪|地點|什麼地方
    answer: '(?<=[向至在於送赴到])[^,。;:、向於]{0,16}?(公所|政府|機關|單位|醫院|學校|指揮部|司令部|法院|中心|[處室場部署局會所館庫站樓])(?=申請|提出|辦理|報到|領取|實施|舉行|提起|繳|[,。;])'
    highlight: where
  - name: agent
    asked: 誰|何人|哪一?個?(單位|機關)|何機關|哪位
    answer: '(?<=[由報向經請])[^,。;:由報向經請]{2,16}?(?=核定|核准|負責|辦理|負擔|核發|發給|決定|審查|擔任|定之|為之|申請|提出|編列|指定|協調|同意)'
    highlight: who
# A question that asks for a list is given the whole list.
list_asked: 哪些|哪幾|那些|幾種|種類|條件|資格|包[含括]|項目|什麼(情形|情況|文件|資料|證件|東西)|[帶備附]什麼|分為|順序|順位|有什麼
