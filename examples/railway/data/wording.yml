# Everything that the assistant says.
title: 高鐵時刻與票價
greeting: 您好，我可以查高鐵的時刻、票價、車種、行車時間和車上服務。
starters: [明天晚上從台北到左營, 台北到台中商務車廂多少錢, 板橋到台南要多久, 車上可以充電嗎]
help: 我只能查高鐵的時刻、票價、車種、行車時間和車上服務，無法訂票或查詢即時狀況。您可以這樣問：「明天晚上從台北到左營」。
close: 祝您旅途愉快。還想查什麼，直接告訴我就可以。
accept: 對
reject: 不是

questions:
  ask_timetable: 時刻
  ask_fare: 票價
  ask_trip_time: 行車時間
  ask_train_type: 車種
  ask_services: 車上服務
ticket_class: {standard: 標準車廂, business: 商務車廂, unreserved: 自由座, concession: 優惠票}
train_type: {express: 直達車, limited: 跳站車, local: 站站停, any: 不限車種}
weekdays: 一二三四五六日

ask:
  question: 請問您想查什麼？
  change: 請問哪裡要改？例如「改成台中」或「改成下午三點」。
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
suggestions:
  question: [查時刻, 查票價, 查行車時間, 查車種]
  departure_date: [今天, 明天, 後天]
  departure_hour: [早上, 中午, 下午, 晚上]
  ticket_class: [標準車廂, 商務車廂]
  train_type: [直達車, 站站停, 不限車種]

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
last: 最後一班
fastest: 最快的一班
train_number: 車次 {number}
hours_and_minutes: "{hours} 小時 {minutes} 分"
minutes: "{minutes} 分鐘"

journey: "{day}{origin}到{destination}"
ride: 車次 {number}，{departs} 出發，{arrives} 抵達
timetable: "{journey}，共 {count} 班："
more: 想看其他班次，請說「晚一點」或「早一點」。
follow_ups: [晚一點, 第一班要多久, 票價多少, 那回程呢]
one_train: "{journey}{which}：{ride}。"
trip_time: "{journey}{which}：{ride}，行車時間 {duration}。"
trip_times: "{journey}，最快 {shortest}（車次 {number}），最慢 {longest}。"
same_trip_time: "{journey}，行車時間 {shortest}。"
train_kind: "{journey}{which}：{ride}，是{kind}，{stops}。"
train_kinds: "{journey}，有{counts}："
kind_count: "{kind} {count} 班"
stops: 中途停靠{stations}
nonstop: 中途不停
fare: "{origin}到{destination}，單程全票：{fares}。"
one_fare: "{ticket_class} {amount:,} 元"
footnote: 票價表對{ticket_class}的這個票價另有註記，購票前請向車站確認。
total_fare: 來回合計：{fares}。

outbound_leg: 去程：
return_leg: 回程：
outbound_ride: 去程以 {day}的車次 {number} 計算，{arrives} 才抵達
outbound_day: 去程在 {day}
outbound_hour: 去程在 {day}{time}
only_after: "{outbound}，更早出發的回程班次不列入。"
too_early: "{journey}，沒有來得及搭的班次：{outbound}。請改晚回程，或改早去程。"
later_returns: [隔天回來, 去程早一點, 重新查詢]
stranded: 原本的回程會在去程抵達前出發，請一併更改，例如「回程改成隔天」。
return_unsure: 回程還有需要確認的地方，請接著說「那回程呢」。

no_fare: 我的資料沒有{origin}到{destination}的{ticket_class}票價。
no_services: 我的資料沒有車上服務的資訊，請洽車站或客服。
no_service: 我的資料沒有「{service}」的資訊，請洽車站或客服。
no_timetable: 我的資料沒有 {day}的時刻表，最接近的是 {nearest}。
no_trains: "{journey}，沒有符合的班次。"
day_span: 當天這個區間的第一班 {first} 出發，最後一班 {last} 出發。
no_such_train: "{journey}，共 {count} 班，其中沒有{which}。"
no_station: 我的資料沒有「{text}」這一站。可以查的車站有：{stations}。
no_reading: 我無法確定「{text}」是什麼時候，請寫成像「1月2日 下午3點」這樣。
same_station: 出發站和抵達站都是{station}。請問要到哪一站？
