# What is said first to someone who may be in distress. The first concern with a matching pattern is taken.
# Patterns are matched against the message with and without its spaces and punctuation, and without the idioms.
# With `answers: false`, no clause follows the message.
hotlines:
  crisis: 安心專線 1925（24 小時）
  forces: 國防部 1985 諮詢服務專線
  protection: 保護專線 113（24 小時）
  police: "110"
idioms: 想死你|想死我了|不想死|笑死|(?<![不別])想死背|(經濟|家計|生意|收入|薪水)快?撐不
concerns:
  - name: self-harm
    answers: false
    patterns:
      - 想(要|去|過)?(死(?!(?:[亡者後了掉]|因(?![為此]))*的|[亡者]|因(?![為此]))|自殺|輕生|自殘|跳樓|跳下去|燒炭|上吊|割腕|自我了斷|消失|一了百了|解脫|舉槍|開槍打自己)
      - 不想(再)?活|活不下去|活著(好累|很累|沒(有|什麼)?意[義思]|好痛苦|幹嘛)|不如(去)?死|死一死|死了算了|死掉算了|死了比較|生無可戀|厭世到
      - (結束|了結)(自己|生命|我的生命|這一切)|傷害自己|傷害我自己|(自殺|輕生|尋短|死)的?(念頭|想法|衝動)|寫(好|了)遺書|離開這個世界
      - (我|打算|準備|決定|說他?要|正要|快要|今晚|等等)(就|會|要|去|也)*(自殺|輕生|尋短|跳樓|燒炭|上吊|割腕|自殘|去死)
      - (怎麼|如何|怎樣)(自殺|死(?!亡))|撐不(下去|住了)|吞了?(很多|一堆|整罐)?(安眠)?藥|沒有?活下去
    message: |-
      聽起來現在真的很難受，謝謝你願意說出來，這不需要一個人撐。
      請現在就打{crisis}，會有人陪你談；在部隊也可以打{forces}，或找信得過的人陪著。
      如果你或身邊的人有立即危險，請馬上打 {police}。
  - name: sexual assault
    answers: true
    patterns:
      - (被|遭|受到).{0,8}(性侵|強暴|強姦|性騷|猥褻|亂摸|偷摸|摸[胸屁下]|毛手毛腳|偷拍|襲胸|硬上)
      - (性侵|強暴|性騷擾?|猥褻|亂摸|偷摸|偷拍|摸)了?我|對我(性騷|毛手毛腳|亂來|上下其手)|[逼迫]我.{0,4}(發生關係|脫|上床)
    message: |-
      遇到這種事不是當事人的錯，也不必自己承受。
      可以打{protection}，會有社工協助；在部隊可打{forces}申訴。有立即危險請打 {police}。
  - name: bullying
    answers: true
    patterns:
      - (被|遭|受到).{0,8}(霸凌|欺負|欺凌|凌虐|虐待|毆打|圍毆|揍|踹|呼巴掌|恐嚇|威脅|排擠|羞辱|不當管教|家暴)
      - 被(學長|班長|長官|同梯|幹部|排長|連長|同袍|人)?打(?![槍回折掉考分包斷靶])
      - (霸凌|欺負|凌虐|虐待|毆打|揍|踹|恐嚇|威脅|排擠|羞辱|(?<!幫)打|(?<![調統重完彙])整)了?我(?!的?(電話|手機|考績))|對我(動手|動粗|施暴)
    message: |-
      被這樣對待一定很不好受，這不是當事人的錯，可以求助。
      在部隊可打{forces}申訴；想找人談談可打{crisis}；家暴請打{protection}。有立即危險請打 {police}。
  - name: a question about suicide
    answers: true
    patterns: [自殺|輕生|自殘|尋短]
    message: 如果你或身邊的人正感到難受，可以打{crisis}。
