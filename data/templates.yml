# Questions generated from intent–entity relations, after Table 6 of Chuang and Cheng (2022).
# {braces} name entity types. Of the templates that a question's entities fill, Equation 8 chooses, with this α.
alpha: 0.6
templates:
  who:
    - "{event}由誰負責？"
    - "{person}的{event}由誰核定？"
    - "{person}要向誰報告？"
    - "{unit}有哪些人？"
    - "{unit}的{event}由誰負責？"
    - "{weapon}由誰保管？"
    - "{document}由誰主管？"
  when:
    - "{event}的時間或期限是多久？"
    - "{person}的{event}期限是多久？"
    - "{unit}何時要完成{event}？"
    - "{weapon}何時要保養檢查？"
    - "{person}要服務多久？"
  where:
    - "{event}要去哪裡辦理？"
    - "{person}的{event}要去哪裡辦理？"
    - "{unit}位於哪裡？"
    - "{weapon}放在哪裡？"
    - "{unit}在哪裡使用{weapon}？"
  what:
    - "{event}有哪些條件？"
    - "{person}的{event}有什麼規定？"
    - "{person}是指什麼？"
    - "{unit}的任務是什麼？"
    - "{weapon}的使用規定是什麼？"
    - "{document}適用於哪些情形？"
# When a question has an intent but nothing that it is about.
missing_subject:
  who: 你想問哪一件事由誰負責？
  when: 你想問哪一件事的時間或期限？
  where: 你想問哪一件事要去哪裡辦？
  what: 你想問的是哪一件事？
