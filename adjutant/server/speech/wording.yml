# What a user is told when a recording gives no text.
silence: 沒有聽清楚。請靠近麥克風再說一次，或改用打字。
unreadable: 這段錄音無法讀取。請重新錄一次，或改用打字。
too_long: 錄音太長了，一次最多 {seconds} 秒。請說短一點，或分成幾次說。
too_large: 錄音檔太大了，一次最多 {megabytes} MB。請說短一點，或分成幾次說。
too_fast: 語音傳得太快了，每分鐘最多 {rate} 則。請稍候再試，或改用打字。
busy: 語音辨識忙碌中，請稍候再說一次，或改用打字。
failed: 暫時無法辨識語音，請稍候再試，或改用打字。
