# The words of the exported conversations.
columns: [時間, 使用者代號, 管道, 使用者的訊息, 結果, 系統的回覆, 引用文件, 引用條文, 評價]
kinds: {answer: 已回答, clarify: 反問, no_answer: 查無答案, chat: 一般對話, error: 系統錯誤}
helpful: {true: 有幫助, false: 沒有幫助}
