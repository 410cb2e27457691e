# Model-written conversations, typed on Thursday 2026-01-01 at 10:00. Each turn is a message and what must come back:
#   trains: the listed trains, as [origin, destination] and limits; train: one of them, by its place in that list;
#   after_arrival_of: only trains that leave once the first of those has arrived;
#   fare: [origin, destination, class]; asks or declines: words of the reply; kind.
# The test works out trains and fares from the operator's files.
follow-ups on an evening trip:
  - [明天晚上從台北到左營, {trains: [台北, 左營], after: "18:00"}]
  - [第二班要多久, {trains: [台北, 左營], after: "18:00", train: 2, duration: true}]
  - [商務車廂多少錢, {fare: [台北, 左營, business]}]
  - [改成台中, {fare: [台北, 台中, business]}]
  - [那回程呢, {fare: [台中, 台北, business]}]
one value at a time:
  - [哈囉你好啊, {kind: chat}]
  - [想搭車去嘉義, {asks: 從哪一站}]
  - [板橋, {asks: 哪一天}]
  - [就明天吧, {trains: [板橋, 嘉義]}]
  - [感謝你, {kind: chat}]
Kaohsiung is Zuoying:
  - [請問1/2下午高雄到新竹有什麼車, {trains: [左營, 新竹], after: "12:00"}]
  - [票要多少啊, {fare: [左營, 新竹, standard]}]
a meeting to reach:
  - [我明天早上10點前要到台南，從桃園出發, {trains: [桃園, 台南], by: "10:00"}]
  - [最後一班要坐多久, {trains: [桃園, 台南], by: "10:00", train: -1, duration: true}]
the last train home:
  - [週五台中回台北的末班車是幾點, {trains: [台中, 台北], train: -1}]
  - [那到南港呢, {trains: [台中, 南港]}]
the first train:
  - [1月2號南港往左營最早的車幾點開, {trains: [南港, 左營], train: 1}]
  - [它會停哪幾站, {trains: [南港, 左營], train: 1, stops: true}]
a fare with no date:
  - [新竹到彰化一張票多少錢？, {fare: [新竹, 彰化, standard]}]
  - [商務艙呢, {fare: [新竹, 彰化, business]}]
  - [那自由座咧, {declines: 自由座}]
the question before the route:
  - [高鐵票多少錢, {asks: 從哪一站}]
  - [明天從雲林, {asks: 到哪一站}]
  - [北車, {fare: [雲林, 台北, standard]}]
how long it takes:
  - [台北坐到台南大概要多久, {trains: [台北, 台南], fastest: true}]
  - [到台中呢, {trains: [台北, 台中], fastest: true}]
a day that the timetable lacks:
  - [下禮拜三從苗栗去台北的班次, {declines: 2026/1/7}]
  - [那明天的呢, {trains: [苗栗, 台北]}]
a place with no station:
  - [明天台北去花蓮有車嗎, {declines: 花蓮}]
  - [那去台南好了, {trains: [台北, 台南]}]
services are not in the data:
  - [請問車上有沒有插座可以用, {declines: 車上服務}]
  - [明天中午台南到板橋, {trains: [台南, 板橋], after: "11:00", before: "14:00"}]
correcting the origin:
  - [明天下午三點以後台北到嘉義, {trains: [台北, 嘉義], after: "15:00"}]
  - [啊不是台北，是板橋, {trains: [板橋, 嘉義], after: "15:00"}]
saying only that it is wrong:
  - [明早桃園到台中, {trains: [桃園, 台中], after: "05:00"}]
  - [不對耶, {asks: 哪裡要改}]
  - [改晚上七點半, {trains: [桃園, 台中], after: "19:30"}]
there and back:
  - [禮拜五早上八點左右從左營上台北, {trains: [左營, 台北], after: "07:30", before: "08:30"}]
  - [回程晚上九點以後有哪些車, {trains: [台北, 左營], after: "21:00"}]
each leg keeps its own hour:
  - [明天早上8點台北到台南, {trains: [台北, 台南], after: "08:00"}]
  - [那回程呢, {trains: [台南, 台北], after_arrival_of: {trains: [台北, 台南], after: "08:00"}}]
  - [回程晚上七點, {trains: [台南, 台北], after: "19:00"}]
  - [去程改成九點, {trains: [台北, 台南], after: "09:00"}]
  - [回程改到花蓮, {declines: 花蓮}]
  - [第二班要多久, {trains: [台北, 台南], after: "09:00", train: 2, duration: true}]
  - [回程有哪些車, {trains: [台南, 台北], after: "19:00"}]
  - [回程改下週三, {declines: 2026/1/7}]
  - [回程的班次, {trains: [台南, 台北], after: "19:00"}]
going home in the evening:
  - [明天中午板橋到嘉義, {trains: [板橋, 嘉義], after: "11:00", before: "14:00"}]
  - [晚上回板橋, {trains: [嘉義, 板橋], after: "18:00"}]
  - [去程改成晚上七點差五分, {trains: [板橋, 嘉義], after: "18:55"}]
  - [回程呢, {trains: [嘉義, 板橋], after_arrival_of: {trains: [板橋, 嘉義], after: "18:55"}}]
fast trains only:
  - [明天下午台北到高雄有沒有直達車, {trains: [台北, 左營], after: "12:00", most_stops: 6}]
  - [第三班停哪些站, {trains: [台北, 左營], after: "12:00", most_stops: 6, train: 3, stops: true}]
going down the list:
  - [臺中→臺北 １/２ １７:００, {trains: [台中, 台北], after: "17:00"}]
  - [第一班是直達車嗎, {trains: [台中, 台北], after: "17:00", train: 1, stops: true}]
  - [那下一班呢, {trains: [台中, 台北], after: "17:00", train: 2, stops: true}]
an hour that could be of either end:
  - [明天下午兩點到新竹, {asks: "14:00"}]
  - [對啊, {asks: 從哪一站}]
  - [我在台南, {trains: [台南, 新竹], by: "14:00"}]
something else in between:
  - [明天晚上彰化到板橋的車, {trains: [彰化, 板橋], after: "18:00"}]
  - [板橋明天天氣好嗎, {kind: chat}]
  - [第一班要多久啊, {trains: [彰化, 板橋], after: "18:00", train: 1, duration: true}]
starting over:
  - [嘉義到左營票價, {fare: [嘉義, 左營, standard]}]
  - [我想重新查詢, {asks: 想查什麼}]
  - [車程要多久, {asks: 從哪一站}]
  - [南港到桃園, {trains: [南港, 桃園], fastest: true}]
