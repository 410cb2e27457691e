# What a user is told when the web chat refuses a recording before the listener has it.
no_token: 這個對話已經失效，請重新整理網頁後再說一次。
"off": 這裡沒有開啟語音輸入，請改用打字。
stalled: 網路太慢，錄音沒有傳完。請再試一次，或改用打字。
