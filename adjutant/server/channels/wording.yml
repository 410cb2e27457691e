# What a messaging connector says by itself.
welcome: 你好！請直接輸入你想問的問題。
notice: 提醒你：承辦人員可能會閱讀提問以改善回答，請勿輸入個人資料或機敏資訊。
only_text: 我只看得懂文字，看不懂貼圖、照片、語音或檔案。請用文字輸入你的問題。
