# Travellers' words, under the value that each stands for. The stations' own names come from RAILWAY_DATA.
station:
  台北: [北車, 台北車站, taipei]
  左營: [高雄, 新左營, zuoying, kaohsiung]
  台中: [烏日, 新烏日, taichung]
  新竹: [竹北, 六家, hsinchu]
  桃園: [青埔, taoyuan]
  彰化: [田中, changhua]
  雲林: [虎尾, yunlin]
  嘉義: [太保, chiayi]
  台南: [沙崙, 歸仁, tainan]
  板橋: [banqiao]
  南港: [nangang]
  苗栗: [miaoli]

# Places that travellers ask for, and that may have no station.
elsewhere: [基隆, 宜蘭, 羅東, 礁溪, 花蓮, 台東, 屏東, 墾丁, 南投, 日月潭, 阿里山, 澎湖, 金門, 馬祖, 淡水, 九份, 瑞芳, 松山, 中壢,
  豐原, 員林, 斗六, 新營, 岡山, 鳳山, 潮州, 竹南, 樹林, 汐止, 桃園機場, 小港, 恆春, 埔里, 鹿港, 東京, 上海, 香港]

ticket_class:
  standard: [標準車廂, 標準廂, 標準座, 標準, 普通車廂, 一般車廂, 經濟艙, 對號座, 全票,
    標準艙, 普通艙, 普通座, 普通票, 普通的, 一般座, 一般票, 經濟座]
  business: [商務車廂, 商務艙, 商務座, 商務]
  unreserved: [自由座, 自由席]
  concession: [學生, 敬老, 老人, 愛心票, 兒童, 孩童, 小孩, 半票, 優待票, 軍警, 早鳥, 團體, 定期票, 回數票, 月票,
    優惠, 折扣, 打折, 幾折, 特價, 促銷, 長輩, 孩子, 幼兒, 嬰兒, 身障, 榮民]
  cheapest: [最便宜, 比較便宜, 較便宜, 便宜一點, 便宜的, 最划算, 比較划算, 最省錢, 最低價, 票價最低, 價格最低, 價錢最低]

# Those who travel with the speaker, and whole parties, by how many they are.
companions:
  1: [太太, 老婆, 妻子, 先生, 老公, 丈夫, 男友, 女友, 男朋友, 女朋友, 朋友, 同事, 同學, 老闆, 爸爸, 媽媽, 爸, 媽, 哥哥, 姊姊, 姐姐, 弟弟, 妹妹]
  2: [爸媽, 父母, 爸爸媽媽]
parties:
  2: [夫妻, 夫婦, 情侶, 我們倆, 雙人]

train_type:
  express: [直達車, 直達, 快車, 特快]
  local: [站站停, 每站都停, 每站停, 各站停, 慢車]
  limited: [跳站車, 跳蛙]
  any: [不限車種, 哪種車都可以, 什麼車都可以, 所有車種]

service:
  無線網路: [wifi, wi-fi, 無線網路, 網路, 上網]
  餐飲: [便當, 餐點, 餐飲, 吃的, 飲料, 咖啡, 餐車]
  充電: [充電, 插座, usb]
  行李: [行李]
  寵物: [寵物, 狗, 貓]
  自行車: [自行車, 腳踏車, 單車]
  無障礙: [無障礙, 輪椅]
  哺乳室: [哺乳, 餵奶, 尿布]
  洗手間: [廁所, 洗手間]

# Words for a leg of the trip. `homeward` ones mean the return only when there is an outbound leg to return from.
legs:
  outbound: [去程, 往程, 去的時候, 去的車, 去的那班, 去的那趟]
  return: [回程, 返程, 歸程, 回來的時候, 回去的時候]
  homeward: [回來, 回去, 回家, 返回]
  both: [來回, 往返, 去回程, 去程回程, 去程和回程, 去程跟回程, 去程與回程, 去程、回程, 兩趟,
    一來一回, 一去一回, 去跟回, 去和回, 去加回, 加回程, 加上回程, 含回程, 連回程, 雙程, 一日來回, 一天來回]
  opposite: [反方向, 反過來]
  one_way: [不用回程, 不要回程, 取消回程, 回程取消, 回程不用了, 回程不要了, 不回來了, 單程呢, 只要單程, 只買單程, 改單程, 改成單程, 單程就好]

# Days by how far they are from today, and from the day that is being spoken of.
from_today:
  -3: [大前天]
  -2: [前天]
  -1: [昨天, 昨日]
  0: [今天, 今日, 本日, today]
  1: [明天, 明日, tomorrow]
  2: [後天, 後日]
  3: [大後天]
same_day: [當天, 當日, 同一天, 同一日, 同天, 同日, 那天, 那一天, 該日]
next_day: [隔天, 隔日, 隔一天, 第二天, 第2天, 次日, 翌日]
fixed_days:
  1/1: [元旦]
  10/10: [國慶日, 雙十節]
  12/25: [聖誕節, 耶誕節]
  12/31: [跨年]

# Days that have a name and no fixed place in this calendar.
named_days: [春節, 過年, 除夕, 小年夜, 初一, 初二, 初三, 元宵, 清明, 端午, 中秋, 連假, 寒假, 暑假, 月底, 月初, 年底,
  母親節, 父親節, 情人節, 兒童節, 勞動節, 教師節, 重陽, 中元, 七夕, 冬至]

# After these a number with 號 or 日 is no date: 2號出口, 3日券.
numbered_things: [車, 出口, 入口, 月台, 窗口, 櫃台, 閘門, 門, 座, 位, 線, 公車, 券, 票券, 周遊券, 遊, 來回票, 內]

# The hours that a part of the day spans.
periods:
  "00:00-04:00": [凌晨]
  "05:00-09:00": [清晨, 一早, 一大早]
  "05:00-12:00": [早上, 上午, 早晨]
  "06:00-18:00": [白天]
  "11:00-14:00": [中午, 正午]
  "12:00-18:00": [下午, 午後]
  "17:00-19:00": [傍晚, 黃昏]
  "18:00-28:00": [晚上, 晚間, 夜間, 夜裡]
  "22:00-28:00": [深夜, 半夜, 午夜]

yes_or_no:
  affirm: [對, 對對, 對對對, 對沒錯, 對的, 對啊, 是, 是的, 是啊, 沒錯, 好, 好的, 好啊, 嗯, 正確, 可以, ok, "yes"]
  deny: [不是, 不是不是, 不對不對, 不是的, 不是啦, 不對, 不, 錯了, 不是這個, 否, "no"]
