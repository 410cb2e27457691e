# Everything that the assistant says.
title: 高鐵時刻與票價
title_without_fares: 高鐵時刻
greeting: 您好，我可以查高鐵的{topics}。
privacy: 對話會留下紀錄，請勿輸入個資。
help: 我只能查高鐵的{topics}，無法訂票或查詢即時狀況。
topics: "{others}和{last}"
only_day: 目前只有 {day}的時刻表。
ended: 目前的時刻表只到 {day}。
example: 例如{examples}。
may_ask: 您可以這樣問：{examples}。
quoted: 「{}」
or: 或
close: 祝您旅途愉快。還想查什麼，直接告訴我就可以。
accept: 對
reject: 不是

questions:
  ask_timetable: 時刻
  ask_fare: 票價
  ask_trip_time: 行車時間
  ask_train_type: 車種
  ask_services: 車上服務
ticket_class: {standard: 標準車廂, business: 商務車廂, unreserved: 自由座, concession: 優惠票, cheapest: 最便宜的票}
train_type: {express: 直達車, limited: 跳站車, local: 站站停, any: 不限車種}
short_kinds: {express: 直達, limited: 跳站, local: 站站停}
not_kind: 不含{kind}
stopping: 停靠{station}
not_stopping: 不停{station}
weekdays: 一二三四五六日

ask:
  question: 請問您想查什麼？
  change: 請問哪裡要改？
  origin: 請問從哪一站出發？
  destination: 請問要到哪一站？
  departure_date: 請問哪一天出發？
  arrival_date: 請問要在哪一天抵達？
  departure_hour: 請問幾點出發？
  arrival_hour: 請問要在幾點前抵達？
  ticket_class: 請問要哪一種車廂？
  train_type: 請問要哪一種車？
  order_number: 請問是第幾班？
  service: 請問想知道哪一項服務？

# Starters, buttons and examples. Each is tried on the loaded data, and offered only if it would be answered.
# A message is listed with the intent that it has. {day} is a day with a timetable, and {period} a part of the day.
starters:
  - {ask_timetable: ["{day}{period}從{origin}到{destination}"], route: [台北, 左營]}
  - {ask_fare: ["{origin}到{destination}商務車廂多少錢", "{origin}到{destination}多少錢"], route: [台北, 台中]}
  - {ask_trip_time: ["{origin}到{destination}要多久"], route: [板橋, 台南]}
  - {ask_services: [車上可以充電嗎, 車上有什麼服務]}
  - {ask_timetable: ["{day}{origin}到{destination}最快的是哪一班"], route: [台中, 台北]}
periods: [晚上, 下午, 早上]
near_days: [今天, 明天, 後天]
day_of_month: "{day.month}月{day.day}日"
day_of_year: "{day.year}年{day.month}月{day.day}日"
offers:
  question: {查時刻: ask_timetable, 查票價: ask_fare, 查行車時間: ask_trip_time, 查車種: ask_train_type}
  days: {"{day}": inform}
  hours: {早上: inform, 中午: inform, 下午: inform, 晚上: inform}
  ticket_class: {標準車廂: ask_fare, 商務車廂: ask_fare}
  train_type: {直達車: inform, 站站停: inform, 不限車種: inform}
  changes: {改到台中: inform, 改成下午三點: inform, 改到台南: inform}
  pages: {晚一點: inform, 早一點: inform}
  timetable: {晚一點: inform, 最快的是哪一班: ask_trip_time, 票價多少: ask_fare, 那回程呢: inform, 第一班要多久: ask_trip_time,
    早一點: inform}
  fare: {來回票多少錢: ask_fare}
  no_trains: {不限時間: inform, "{day}早上": inform}
  later_returns: {隔天回來: inform, 去程早一點: inform, 重新查詢: start_over}
  stranded: {回程改成隔天: inform, 不用回程了: inform}
  return_unsure: {那回程呢: inform}
  unread_time: {不限時間: inform, 早上: inform, 下午: inform, 晚上: inform}
  picks: {最快的是哪一班: ask_trip_time, 哪一班最早到: ask_timetable, 哪一班停最少站: ask_train_type}

attributes:
  origin: 從{}出發
  destination: 到{}
  departure_date: "{}出發"
  arrival_date: "{}抵達"
  departure_hour: "{}出發"
  arrival_hour: "{}抵達"
  ticket_class: "{}"
  train_type: "{}"
  order_number: "{}"
  service: "{}"
confirm: 請問是{what}嗎？
confirm_question: 請問您是要查{question}嗎？
confirm_journey: 跟您確認，要查{question}：{what}，對嗎？

date: "{day.year}/{day.month}/{day.day}（{weekday}）"
next_day: 隔日 {time}
from_hour: "{start} 以後"
until_hour: "{end} 以前"
between_hours: "{start} 至 {end} "
whole_day: 全天
nth: 第 {number} 班
picks: {first: 最早的一班, last: 最後一班, soonest: 最早抵達的一班, fastest: 最快的一班, slowest: 最慢的一班, fewest: 停最少站的一班}
train_number: 車次 {number}
hours_and_minutes: "{hours} 小時 {minutes} 分"
minutes: "{minutes} 分鐘"

journey: "{day}{origin}到{destination}"
# With its place in a list, a train's line must fit a phone's bubble: fifteen full-width characters.
ride: "{number}次 {departs}→{arrives} {kind}"
ride_overnight: "{number}次 {departs}→隔日{arrives}"
ride_next_day: "{number}次 隔日{departs}→{arrives}"
timetable: "{journey}，共 {count} 班："
more: 想看其他班次，請說{examples}。
departed: 請注意，以上的發車時間已經過了。
one_train: "{journey}："
trip_time: 行車時間 {duration}。
ties: 稍後還有 {count} 班也一樣。
best_listed: 若只看前面列出的 {count} 班，則是這一班（{duration}）：
trip_times: "{journey}，最快 {shortest}（車次 {number}），最慢 {longest}。"
same_trip_time: "{journey}，行車時間 {shortest}。"
train_kind: 是{kind}，{stops}。
listed_stops: "　{stops}"
train_kinds: "{journey}，有{counts}："
kind_count: "{kind} {count} 班"
stops: 中途停靠{stations}
nonstop: 中途不停
fare: "{origin}到{destination}，單程全票：{fares}。"
one_fare: "{ticket_class} {amount:,} 元"
footnote: 票價表對{ticket_class}的這個票價另有註記，購票前請向車站確認。
total_fare: 來回合計：{fares}。
party_fare: "{count} 張全票合計：{fares}。"
party_total_fare: "{count} 位全票的來回合計：{fares}。"
mixed_fare: 去程{outbound}、回程{back}，共 {amount:,} 元
summed: 合計是以單程全票相加，我的資料沒有任何折扣的資訊。
cheapest: 票價表不分班次，其中最便宜的是{ticket_class}；我的資料沒有自由座、早鳥等優惠的票價。

outbound_leg: 去程：
return_leg: 回程：
outbound_ride: 去程以 {day}的車次 {number} 計算，{arrives} 才抵達
outbound_day: 去程在 {day}
outbound_hour: 去程在 {day}{time}
only_after: "{outbound}，更早出發的回程班次不列入。"
too_early: "{journey}，沒有來得及搭的班次：{outbound}。請改晚回程，或改早去程。"
stranded: 原本的回程會在去程抵達前出發，請一併更改。
return_unsure: 回程還有需要確認的地方，請接著說「那回程呢」。

no_fare: 我的資料沒有{origin}到{destination}的{ticket_class}票價。
no_services: 我的資料沒有車上服務的資訊，請洽車站或客服。
no_service: 我的資料沒有「{service}」的資訊，請洽車站或客服。
no_timetable: 我的資料沒有 {day}的時刻表，最接近的是 {nearest}。
no_trains: "{journey}，沒有符合的班次。"
day_span: 當天這個區間的第一班 {first} 出發，最後一班 {last} 出發。
no_such_train: "{journey}，共 {count} 班，其中沒有{which}。"
no_station: 我的資料沒有「{text}」這一站。可以查的車站有：{stations}。
no_reading: 我無法確定「{text}」是什麼時候。請問是哪一天、幾點？
no_condition: 我無法依「{text}」挑選班次。請問要哪一天、幾點，或哪一種車？
same_station: 出發站和抵達站都是{station}。請問要到哪一站？
