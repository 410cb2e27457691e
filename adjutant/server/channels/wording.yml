# What a messaging connector says by itself.
welcome: 你好！請直接輸入你想問的問題。
notice: 提醒你：承辦人員可能會閱讀提問以改善回答，請勿輸入個人資料或機敏資訊。
only_text: 我只看得懂文字，看不懂貼圖、照片、語音或檔案。請用文字輸入你的問題。
# The same while ADJUTANT_SPEECH is on, and the line that begins the reply to a voice message.
only_text_or_voice: 我看不懂貼圖、照片或檔案。請用文字輸入你的問題，或傳語音訊息。
heard: 我聽到：「{text}」
# Above numbered options.
choose: 可以輸入編號選擇：
# What a notification shows of a message that holds only buttons, and the text of one whose response gives none.
buttons: 請選擇：
not_on_offer: 這個選項已經過期，或是給別人的。請直接問我你的問題。
# After Telegram's /ask with no question, and beside that command in its menu.
ask_by_reply: 請「回覆」這則訊息，輸入你想問的問題。
ask_command: 問問題：在指令後面輸入你的問題
