# What the gate tells a user when a message does not get the assistant's own reply.
empty: 請輸入你想問的問題。
too_long: 訊息太長了，一次最多 {limit:,} 個字。請縮短後再送出。
too_fast: 訊息傳得太快了，每分鐘最多 {limit:,} 則。請稍候再試。
busy: 系統忙碌中，目前詢問的人較多。請稍候再送出一次。
failed: 系統暫時無法回答，請稍候再試一次。
slow: 系統處理逾時，請稍候再試一次。
storage: 系統無法存取對話紀錄，暫時不能回答。請稍候再試，或通知管理人員。
disk_full: 系統的磁碟空間已滿，暫時不能回答。請通知管理人員。

# What the office's webhook is told, for a chat service that shows a `text`.
webhook: 有使用者留言給承辦人員，目前共 {waiting} 則等候回覆。請到管理後台查看。

# What stands in an earlier reply once the library has changed.
logged:
  heading: 《{document}》{article}
  removed: 這段內容已不在文件庫中，不再顯示。如有需要，請重新提問。
  replaced: 這一條的內容後來有修改，當時引用的文字不再顯示。請以現行條文為準。
  amended: 這一條的內容後來有修改，請以現行條文為準。
  moved: 這段內容的條次或標題後來有調整。
  option: （已移除的文件）
