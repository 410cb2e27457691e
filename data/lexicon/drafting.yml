# How regulations are worded. Each entry is a regular expression, or a list of them of which any may match.
# A project without an entry gets Adjutant's own.

# The opening words of an item that takes every case that its neighbours do not name.
catch_all:
  - ^[^,。;:]{0,4}其[他它餘]|^(一般|餘)|^[^:;]{1,30}:(其[他它餘]|一般)
  - (前.{0,2}[款目]|前[述列開揭]|上[述列開]|以上各?[款目項]|第.{1,3}[款目項])[^,。;:]{0,24}?(以外|之外|外之)
  - ^[^,。;:]{0,8}(除(前|上[述列開]|第.{1,3}[款目])[^,。;:]{0,24}外|(非屬?|不屬於?|未列[入於]?|不[符合在]合?於?|無|未具備?|未符合?)(前|上[述列開]|以上))
# Words that make a list's last item a catch-all, wherever they stand in it.
last_catch_all: (?<![或及與和、暨])其[他它餘]
# Words by which a provision sets aside, narrows, widens or changes the one that it points to.
alters:
  - 不適用|不在此限|不受|不包[含括]|不含|除外|以外|例外|為限|限於|僅|從其規定|另有規定|得不|得免|免[再予依附除繳收徵計受]|免.{0,6}之|無[須需庸]|毋[須需庸]|不必
  - 不得|不予|不[計算列發給]|不再|停止|暫停|喪失|失效|失其效力|提高|降低|調[高降低整升]|增[加給發列至為]|加[重倍計發給成]|減[少輕半收免發給至為]|酌[減增加予]
  - 延[長期至後緩]|展[延期]|順延|縮[短減]|放寬|寬限|改[為按依以]|提[前早]|扣[除減抵]|折[算半]|併[計入]|[上下]限|最[高低多少長短]|至[多少]|仍[得應須可]|視[為同]|亦同|不能|不可|禁止
# Words that do so to the provision before them, even though they point to nothing.
alters_last:
  - ^(不過|然而|然|唯(?!一)|除非|例外|其餘|其他|若|如(有|遇|因|係|屬|為|無|未)|倘|遇有?|必要時|特殊情[形況])
  - 不在此限|不適用之|不受此限|從其規定|除外。?$|[得可]予?(以|再|申請)?(延長|展延|縮短|酌減|減半|放寬)
# A note, which bears on everything above it.
note: ^[(【]?(※|[*＊]\S|[備附]?註.{0,2}[:)】、.]|說明:|注意(事項)?:)
# A paragraph that only says who is to make further rules alters nothing.
delegates: ^[^。得不免]*由[^。]{2,40}(定之|公告之?|訂定)。?$

# Two clauses that give the same figures answer alike only if they also agree in these.
polarity: 不得|不予|不能|不可|不[須需必]|無[須需庸]|毋[須需庸]|禁止|免(?=[予除繳收徵附])|不[給發計算適受]
bound_before: 至少|最少|最低|最短|至多|最多|最高|最長|未滿|未達|未逾|不[得能]?(逾|超過|少於|低於)|逾|超過|滿|每.
bound_after: 以上|以下|以?內|以?前|以?後|起
# Words by which a document speaks of itself, which differ between sister documents that say the same.
self_reference: 本(法|條例|辦法|規則|細則|標準|準則|規程|要點|通則|規定|規約|須知)

# How the name of a document ends, which tells 某某辦法第3條 from 第3條 alone.
document_kind: 辦法|法|條例|規則|細則|標準|準則|規程|要點|通則|須知|規定|學則|章程
# How the name of a document ends that is made under another of the same name.
derived: 施行(?:細則|法)$
# Characters that a user may put before a document's shortened name, as in 請問 and 依據.
before_name: '[請問依據按照查那]'
# Applying another document as a whole. The group is where its name begins.
applies: (?:準用|比照)([^,。;、]{3,30})
# Giving some people the rules of others. The groups are whom and what it is for, and whose rules apply.
borrows: ^([^。]{2,40}?)(?:準用|比照|依)([^,。;]{2,40}?)(?:規定|辦理|。)
# A mention of the document's own competent authority, which a notice then names.
authority: (?<!事業)(?<!\))(?<!地方)主管機關
# A mention of an attachment, which is then linked.
attachment: 附(?:表|件|圖|錄)[一二三四五六七八九十\d]*|編制表
# A clause that leaves the matter to an attached table, as against one that only names a form.
attached_table: (?:標準|基準|區分|對照|事故)表?[^。]{0,14}如附[件表]
