# Facts that users give about themselves, which say nothing of the subject and are not searched for.
# Patterns are matched once every numeral is in Arabic digits. A year under 200 is of the Republic's calendar.

# When someone was born. The group is the year.
born:
  - (?:民國|西元)?(?<!\d)(\d{2,4}) ?年次
  - (?:民國|西元)?(?<!\d)(\d{2,4}) ?[年/.](?:\d+[月/.]?(?:\d+[日號]?)?)?[初底]?出?生(?![效活產育])的?
  - (?:生日是?|生於|出生於)(?:民國|西元)?(\d{2,4})[年/.](?:\d+[月/.]?(?:\d+[日號]?)?)?
# Ages and dates, which are set aside only in a message that is about somebody.
ages_and_dates:
  - (?:今年|現在|目前|已經|剛滿|快要?|才|(?<=[我子友弟哥他]))\d+歲了?
  - (?:民國)?(?<!\d)\d{2,4}年\d+月(?:\d+[日號])?
somebody: 我|本人|小弟|兒子|女兒|小孩|男友|女友
# The figure after something measured on a person. A rule gives a limit, which is seldom the user's own figure.
measurements:
  - (?:(?<=身高|體重|近視|遠視|散光|視力|血壓|腰圍)|(?<=bmi)) ?(?:只有|[才有是約])? ?\d+(?:\.\d+)?多? ?(?:公分|公斤|度|cm|kg)?(?![\d.]*(?:公分|公斤|度|cm|kg)?以[上下])
# A question about who a rule is for, as against a user's own birth.
about_births: 年次?.{0,8}[以之]?[前後](?:出生|的)|[幾哪].{0,2}年(?:次|.{0,2}出生)

# A clause for people born up to a year, or from one. The group is the year.
born_until: (\d+)年(?:次|\d+月\d+日)?以?前出生
born_from: (\d+)年(?:次|\d+月\d+日)?以?後(?:至.{3,16})?出生
# A rule only for people of at least this age is transitional, and does not answer someone who has not said their age.
transitional_from_age: 42
