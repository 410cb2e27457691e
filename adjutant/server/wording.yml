# What the gate tells a user when a message does not get the assistant's own reply.
empty: 請輸入你想問的問題。
too_long: 訊息太長了，一次最多 {limit:,} 個字。請縮短後再送出。
too_fast: 訊息傳得太快了，每分鐘最多 {limit:,} 則。請稍候再試。
busy: 系統忙碌中，目前詢問的人較多。請稍候再送出一次。
failed: 系統暫時無法回答，請稍候再試一次。
slow: 系統處理逾時，請稍候再試一次。
storage: 系統無法存取對話紀錄，暫時不能回答。請稍候再試，或通知管理人員。
disk_full: 系統的磁碟空間已滿，暫時不能回答。請通知管理人員。
