# What the console asks a clerk before one document takes another's place.
uploaded: 「{name}」（{count} 則，上傳自「{file}」）
imported: 「{name}」（{count} 則，來自「{file}」）
ministry: 「{name}」（{count} 則，來自全國法規資料庫）
same_title: 這個檔案的標題和文件庫的{document}相同，但內容不完全相同。
same_title_unrelated: 這個檔案的標題和文件庫的{document}相同，但那份文件大部分的內容不在這個檔案裡，可能不是同一份文件。它的第一則是「{first}」。
unrelated: 文件庫的{document}大部分的內容不在這個檔案裡，可能不是同一份文件。它的第一則是「{first}」。
lost_sheets: 文件庫的{document}有{sheets}，這個檔案裡沒有。請確認工作表是否被刪除或隱藏。
sheet: 「{name}」
between_sheets: 、
retitled: 文件庫的{document}檔名相同、內容相近，只有標題不同，可能是它的舊版。
newer: 「{name}」在這之後又有變動，復原會取代目前的內容。
more: 另有 {count} 份文件也是如此。

# The notice on a repealed regulation that has been brought back.
repealed: 全國法規資料庫已將本法規列為廢止。
