# For each entity type, the groups of features that its CRF uses (Table 3 of Chuang and Cheng, 2022)
# and its specific terms. A type that is not listed uses every group. Model-written.
unit:
  features: [pos, vocabulary, specific_term, verb, punctuation]
  suffixes: [
    部, 局, 署, 處, 司, 科, 課, 組, 室, 所, 院, 校, 會, 府, 廳, 館, 站, 場, 廠, 庫, 港, 區, 縣, 市, 鄉, 鎮, 村, 里,
    路, 街, 島, 山, 嶺, 樓, 房, 門, 口, 台, 隊, 旅, 營, 連, 排, 班, 團, 群, 軍, 中心, 基地, 機關, 單位, 公司, 銀行,
    ]
person:
  features: [pos, vocabulary, specific_term, verb, quantifier]
  suffixes: [長, 官, 兵, 士, 員, 人, 生, 男, 者, 手, 將, 尉, 屬, 民, 父, 母, 師]
  surnames: [
    陳, 林, 黃, 張, 李, 王, 吳, 劉, 蔡, 楊, 許, 鄭, 謝, 洪, 郭, 邱, 曾, 廖, 賴, 徐, 周, 葉, 蘇, 莊, 呂, 江, 何, 蕭,
    羅, 高, 潘, 簡, 朱, 鍾, 游, 彭, 詹, 胡, 施, 沈, 余, 盧, 梁, 趙, 顏, 柯, 翁, 魏, 孫, 戴, 范, 方, 宋, 鄧, 杜, 傅,
    侯, 曹, 薛, 丁, 卓, 阮, 馬, 董, 溫, 唐, 藍, 石, 蔣, 古, 紀, 姚, 馮, 歐, 程, 湯, 田, 康, 姜, 白, 汪, 鄒, 尤, 巫,
    黎, 涂, 龔, 嚴, 韓, 袁, 金, 童, 陸, 夏, 柳, 邵, 錢, 歐陽, 張簡, 范姜, 司馬, 諸葛,
    ]
event:
  features: [pos, vocabulary, specific_term, verb, punctuation]
  suffixes: [
    假, 役, 召, 訓, 檢, 測, 令, 證, 費, 俸, 給, 戰, 訓練, 演習, 演練, 操演, 任務, 作業, 測驗, 檢查, 召集, 講習,
    教育, 會議, 典禮, 競賽, 射擊, 保養, 勤務, 補助, 津貼, 保險, 給付, 獎金, 登記, 調查, 鑑定, 考核, 處分,
    ]
weapon:
  features: [pos, vocabulary, specific_term, verb, quantifier, punctuation]
  alphanumeric: true
  suffixes: [槍, 砲, 炮, 彈, 車, 機, 艦, 艇, 船, 器, 鏡, 盔, 刀, 雷, 儀, 具, 衣, 服, 靴, 袋, 包, 匣, 雷達, 背心, 裝備]
time:
  features: [pos, vocabulary, specific_term, verb, quantifier, punctuation]
  suffixes: [年, 月, 日, 天, 號, 週, 時, 點, 分, 秒, 季, 旬, 午, 晚, 夜, 晨, 節, 末, 初, 底, 前, 後, 內, 期間, 年度]
