// Text as a person in Taiwan would say it. A voice left to itself reads 第 5-1 條 as a subtraction and 1925 as an amount.
//
//   pronounced("第 5-1 條，14:00 前") === "第五條之一，下午兩點前。"
import { amount, digitByDigit, inFigures, ordinal } from "./numerals.js";
import { withTablesInWords } from "./tables.js";

/** A pattern from raw text, in which other patterns can stand. */
const rule = (strings, ...parts) => new RegExp(String.raw(strings, ...parts.map((part) => `(?:${part.source})`)), "giu");

const NUMBER = /\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*/;
const FIGURE = /[○〇一二三四五六七八九]/;
const THROUGH = / ?[-~至到] ?/;
// What is counted, so that a 2 before it is 兩. Ranks, such as 2 樓 and 2 年級, are not among them.
const MEASURE = /年(?![級度])|公(?:里|尺|分|斤|克|升|頃|噸)|小時|毫|平方|分(?!機)|[台臺](?![北中南東灣鐵])|[個天日週周次人名位歲元塊張份件種班站節倍點秒時晚夜科門堂部本輛間家項條款筆題頁成期套組雙隻支顆包箱瓶餐趟席季噸坪度百千萬億]/;
const UNIT = rule`${MEASURE}|[年月號樓折級%]`;
const PART_OF_DAY = /凌晨|清晨|早上|上午|中午|下午|傍晚|晚上|晚間|夜間|深夜|半夜/;
const CLOCK = /(?<![\d:.])(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d)?(?!\d|:\d)/;
const FOUR_FIGURE_CLOCK = /(?:[01]\d|2[0-4])[0-5]\d/;
const MONTH = /1[0-2]|0?[1-9]/;
const DAY = /3[01]|[12]\d|0?[1-9]/;
// A number that names something. One with a unit is an amount, whatever stands before it.
const CODE = rule`(?<![\d.,])\d{3,8}(?![\d.,]?\d| ?${UNIT})`;
const NAMES_A_CODE = /專線|熱線|電話|手機|傳真|分機|撥打?|打|直撥|按|車次|班次|號碼|代[碼號]|編號|帳號|區號|tel|fax/;
// The departure that follows tells it from a count of times.
const TRAIN = rule`\d{3,4} ?次(?= ?(?:[隔翌次]日)? ?${CLOCK})`;
const SHARE_BEFORE = /(?:[之的達逾占佔×]|超過|未滿|不足|[少多低高大小]於|[減扣加][發除給]?|[發支]給|給[予與]|乘以?) ?$/;
const SHARE_AFTER = /^ ?(?:以[上下內]|[薪個倍]|小時|天)/;
const DATE_BEFORE = /(?:[自從至到~-]|(?<![少多低高大小])於|日期:?|[今明去每]年的?) ?$/;
const DATE_AFTER = rule`^ ?(?:[~至到起止-]|[以之]?[前後]|當天|\(?(?:週|星期)|\([一二三四五六日]\)|${PART_OF_DAY}|${CLOCK})`;
const MONEY = { "nt$": "新台幣", ntd: "新台幣", twd: "新台幣", "us$": "美金", usd: "美金", $: "" };
const METRIC = { km: "公里", cm: "公分", mm: "毫米", m: "公尺", kg: "公斤", g: "公克", ml: "毫升", "°c": "度", "°": "度" };
const SIGNS = { "≥": "大於或等於", "≧": "大於或等於", "≤": "小於或等於", "≦": "小於或等於", "=": "等於", "×": "乘以", "÷": "除以", "±": "正負", "+": "加", "&": "和" };

function partOfDay(hour) {
  return [[5, "凌晨"], [12, "早上"], [13, "中午"], [18, "下午"], [25, "晚上"]].find(([until]) => hour < until)[1];
}

/** `said` is the part of the day that the listener already has in mind. 2:30 may be on a twelve-hour clock, so it gets none. */
function clock(time, said) {
  const [hour, minute, second] = time.split(":").map(Number);
  const part = said === true || /^[1-9]:/.test(time) || partOfDay(hour) === said ? "" : partOfDay(hour);
  const onTheDial = hour > 12 ? hour - 12 : hour;
  const minutes = minute === 30 && !second ? "半" : minute || second ? `${minute > 0 && minute < 10 ? "零" : ""}${ordinal(minute)}分` : "";
  return `${part}${onTheDial === 2 ? "兩" : ordinal(onTheDial)}點${minutes}${second ? `${ordinal(second)}秒` : ""}`;
}

const clockAfter = (part, time) => (part ?? "") + clock(time, Boolean(part));
const withColons = (text) => text.replace(/(\d\d)(\d\d)/g, "$1:$2");
const monthAndDay = (month, day) => `${ordinal(month)}月${ordinal(day)}日`;
const inGroups = (number) => number.match(/\d{3,4}(?=\d{4}(?!\d))|\d+/g).map(digitByDigit).join("，");

/** 1/2 is a half or the second of January. With no word beside it to tell, it is a half only in a quoted rule. */
function slashed(above, below, before, after, quoted) {
  const dated = rule`^${MONTH}/${DAY}$`.test(`${above}/${below}`);
  const proper = Number(above) < Number(below) && !/^0/.test(above) && !/^0/.test(below);
  const named = DATE_BEFORE.test(before) || after.search(DATE_AFTER) === 0;
  const share = SHARE_AFTER.test(after) || (!named && (SHARE_BEFORE.test(before) || (quoted && below <= 5)));
  if (proper && (share || !dated)) return `${ordinal(below)}分之${ordinal(above)}`;
  return dated ? monthAndDay(above, below) : `${above}、${below}`;
}

// Each list is of a pattern and its replacement. They are applied in order, and a figure is read by the first that takes it.
const MARKS = [
  [rule`^ *(\d{1,2})\. ?(?=${TRAIN})`, (_, number) => `第${ordinal(number)}班，`],
  [/^ *([一二三四五六七八九十]+(?:之[一二三四五六七八九十]+)?)(?:[、.]| +)/g, "第$1，"],
  [/^ *(\d{1,2})(?:[、)]|\.(?!\d))/g, (_, number) => `第${ordinal(number)}，`],
  [/^ *\( ?([一二三四五六七八九十]+|\d{1,2}(?!\d|\) ?\d{3})|[a-z甲乙丙丁戊己庚辛壬癸]) ?\)、?/gi, (_, mark) => `${/\d/.test(mark) ? ordinal(mark) : mark}，`],
  [/^ *(?:[・•‧●■□◆◇▪★]|○(?![○.\d])|[-*] )/g, ""],
  [/※/g, "，請注意，"],
  [/\*{4,}/g, "，已遮蔽，"],
];

const ADDRESSES = [
  [/(?:https?:\/\/|www\.)[!-~]*[\w/=#]/gi, "，網址請看畫面，"],
  [/(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g, (address) => digitByDigit(address).replace("@", " 小老鼠 ").replaceAll(".", " 點 ").replaceAll("_", " 底線 ").replaceAll("-", " 橫線 ")],
];

// Statutes write 130 as 一三○, 5,000 as 五、○○○ and 0.625 as ○．六二五. With no other figure, ○○ is a blank.
const OLD_FIGURES = [
  [rule`(?<![十百千]|${FIGURE})${FIGURE}{1,3}(?:[、,，]${FIGURE}{3})+(?= ?${UNIT})`, (sum) => (/[○〇]/.test(sum) ? inFigures(sum).replace(/\D/g, "") : sum)],
  [/[○〇](?=[.‧]\d)/g, "0"],
  [rule`(?<![十百千])${FIGURE}+(?:[.‧]${FIGURE}+)?`, (figures) => (/[○〇.‧]/.test(figures) && /[^○〇]/.test(figures) ? inFigures(figures).replace("‧", ".") : figures)],
  [rule`(?<=十)[.‧](?=${FIGURE})`, "點"],
  [/○/g, "某"],
];

const CITATIONS = [
  [/§ ?(\d+(?:-\d+)?)/g, "第$1條"],
  [/第 ?(\d+) ?- ?(\d+) ?([條點章節編])/g, "第$1$3之$2"],
  [/(?<=[條點項款章節編]之) ?\d+/g, (number) => ordinal(number.trim())],
  [/(?<![\d-])(\d+)-(\d+) ?(?=[號樓])/g, (_, number, part) => `${ordinal(number)}之${ordinal(part)}`],
  [/(?<!\d)\d{5,}(?= ?號)/g, digitByDigit],
  [rule`(?<=第 ?)\d+(?:(?:${THROUGH}|[、及或])\d+)*(?![\d.])`, (numbers) => numbers.replace(/\d+/g, ordinal).replace(/[-~]/g, "到")],
  [/(?<=附[表件錄圖] ?)(\d+)-(\d+)/g, (_, number, part) => `${ordinal(number)}之${ordinal(part)}`],
  [/(?<=(?<![a-z])[a-z])-(\d\d?)(?!\d)/gi, (_, number) => ordinal(number)],
  [/(?<=(?:附[表件錄圖]|民國) ?)\d+(?![\d./-])/g, ordinal],
];

const DATES = [
  [rule`(?<![\d./])(?:民國 ?)?((?:19|20|1)\d\d|[5-9]\d)([-/.])(${MONTH})\2(${DAY})(?![\d/]|\.\d)T?`,
    (_, year, __, month, day) => `${year.length === 4 ? digitByDigit(year) : `民國${ordinal(year)}`}年${monthAndDay(month, day)}`],
  [rule`(?<![\d./])((?:19|20)\d\d)[-/](${MONTH})(?![\d/-])`, (_, year, month) => `${digitByDigit(year)}年${ordinal(month)}月`],
  [rule`(?<![\d.,])(?:19|20)\d\d(?=(?:${THROUGH}\d{4})? ?學?年)`, digitByDigit],
  [/(?<![\d.])\d\d?(?= ?月)|(?<=(?<!個)月 ?)\d\d?(?= ?[日號])/g, ordinal],
];

const WEEKDAYS = [[/(?<=月 ?[一二三四五六七八九十]+ ?[日號]) ?\(([一二三四五六日])\)/g, "星期$1，"]];

const PHONES = [
  [/\+(\d{1,3})((?:[ -]?\(?\d\)?){8,11})(?!\d)/g, (_, country, number) => `國碼${inGroups(`${country} ${number}`)}`],
  [/(?<![\d.,])(0[89]\d\d)[- ]?(\d{3})[- ]?(\d{3})(?!\d)/g, (_, ...groups) => inGroups(groups.slice(0, 3).join(" "))],
  [/(?:\(0\d{1,3}\) ?|(?<![\d.,]|\d:)0\d{1,3}[- ])\d{2,4}[- ]?\d{4}(?!\d)/g, inGroups],
  [/(?<=[\d零一二三四五六七八九]) ?(?:#|ext\.? ?|轉 ?|分機 ?)(?=\d)/gi, "，分機"],
];

const TIMES = [
  [rule`(?<![\d.,])${TRAIN}`, (train) => `${digitByDigit(train)}，`],
  [rule`(${CLOCK})→((?:[隔翌次]日 ?)?${CLOCK})`, "$1出發，$2抵達，"],
  [rule`(?<![\d.,])(?:${FOUR_FIGURE_CLOCK}(?:時?${THROUGH}${FOUR_FIGURE_CLOCK})? ?時(?![數間])|(?=0)${FOUR_FIGURE_CLOCK}${THROUGH}${FOUR_FIGURE_CLOCK}(?![\d-]))`,
    (times) => withColons(times.replaceAll("時", ""))],
  [/(?<![\d:])(\d\d?)(:\d\d)? ?([ap])\.?m\b\.?/gi, (_, hour, minutes, half) => `${String((hour % 12) + (/p/i.test(half) ? 12 : 0)).padStart(2, "0")}${minutes ?? ":00"}`],
  [/(?<![\d:])(\d\d?):([0-5]\d)(?= ?(?:以內|秒))(?: ?秒)?/g, "$1分$2秒"],
  [/(?<=比[例率]?尺?[為是:]? ?\d+):(?=\d)/g, "比"],
  [rule`(${PART_OF_DAY})? ?(${CLOCK})${THROUGH}(${CLOCK})`,
    (_, part, start, end) => `${clockAfter(part, start)}到${clock(end, partOfDay(parseInt(start)))}`],
  [rule`(${PART_OF_DAY})? ?(${CLOCK})(?: ?時(?![數間]))?`, (_, part, time) => clockAfter(part, time)],
  [rule`(?<=${PART_OF_DAY} ?\d\d? ?)時`, "點"],
  [/(?<=\d):(?=\d)/g, "比"],
];

const CODES = [
  [/(?<=地址: ?)\d{3,6}(?= ?\p{Script=Han}{2}[市縣])/gu, digitByDigit],
  [rule`(?<=${NAMES_A_CODE}[ :(「為是]{0,3})${CODE}(?: ?[-、或及和/] ?${CODE})*`, (codes) => digitByDigit(codes).replaceAll("-", "，")],
  [rule`(?<![\d.,])\d{3,5}(?= ?(?:車次|班次|次列?車|報案|(?!${UNIT})\p{Script=Han}{0,6}[專熱]線))`, digitByDigit],
  [rule`(?<![\d.,])(?:0\d{2,}|\d{7,}(?! ?${UNIT}))(?![.,]?\d)|(?<=[a-z]-?)\d{3,}`, digitByDigit],
];

const AMOUNTS = [
  [rule`(nt\$|ntd|twd|us\$|usd|\$) ?(${NUMBER}(?:${THROUGH}${NUMBER})? ?[萬億]?) ?元?`, (_, sign, sum) => `${MONEY[sign.toLowerCase()]}${sum}元`],
  [rule`(?<![\d.,])(${NUMBER}(?:${THROUGH}${NUMBER})?) ?([%‰])`,
    (_, share, sign) => `${sign === "%" ? "百" : "千"}分之${share.replace(rule`${NUMBER}`, amount).replace(/[-~]/, "到")}`],
  [/(?<=\d) ?(km|cm|mm|kg|ml|m|g|°C|°)(?![a-zA-Z])/g, (_, unit) => METRIC[unit.toLowerCase()]],
  [rule`(?<![\d.,])(${NUMBER} ?[萬億]?${MEASURE}) ?/ ?(小時|公里|[年月週日天時人次件張餐])`, "每$2$1"],
];

const NUMBERS = [
  [/(?<=\(1) ?-|(?<=\)) ?-(?= ?\d)/g, "減"],
  [/(?<=[)\p{Script=Han}]) ?\/ ?(?=\d)/gu, "除以"],
  [/\+-/g, "±"],
  [/(?<=\d) +(?=\d)/g, "，"],
  [/(?<![\w\p{Script=Han}] ?)-(?=\d)/gu, "負"],
  [rule`(?<![\d.,a-z])0?2(?=(?:(?:${THROUGH}|[、或])\d+)? ?${MEASURE})`, "兩"],
  [/(?<=[\d零一二三四五六七八九十兩年月日時分點半元歲天，] ?)-(?= ?(?:[\d零一二三四五六七八九十百]|週|星期|民國|[早上中下晚]))/g, "到"],
  [rule`${NUMBER}`, amount],
];

const PUNCTUATION = [
  [/[≥≧≤≦=×÷±+&]/g, (sign) => SIGNS[sign]],
  [/╳|(?<=[)\p{Script=Han}])x(?=[(〔]|(?!光|射線)\p{Script=Han}{2})/giu, "乘以"],
  [/> ?(?=[零一二三四五六七八九十兩百])/g, "大於"],
  [/< ?(?=[零一二三四五六七八九十兩百])/g, "小於"],
  [/，? ?[~→] ?/g, "到"],
  [/[《》〈〉「」『』"“”*#_`]|\p{Extended_Pictographic}|[\ufe0f\u200d]/gu, ""],
  [/\.{2,}|(?<![a-z])[-/]|[-/](?![a-z])|[()[\]{}【】〔〕<>|,・‧·\t─-╿]/gi, "，"],
  [/[:;?!]/g, (mark) => String.fromCharCode(mark.charCodeAt() + 0xfee0)],
  [/(?<![a-z]) +| +(?![a-z])/gi, ""],
  [/[，、]*([。？！；：，])[，、]*/g, "$1"],
  [/，(?=的(?!確))/g, ""],
  [/^[，、。；：]+|[，、]+$/g, ""],
  [/(?<=[^。？！；：])$/g, "。"],
];

const applied = (text, rules) => rules.reduce((said, [pattern, words]) => said.replace(pattern, words), text);

function pronouncedLine(line, quoted) {
  // Two arrows or more are the steps of a procedure. One leads from a place or a time to another.
  const steps = line.split("→").length > 2 && !/\d ?→/.test(line) ? [[/→/g, "，接著"]] : [];
  const slashes = [/(?<![\d./])(\d+)\/(\d+(?:,\d{3})*)(?![\d/]|\.\d)/g, (whole, above, below, at, text) =>
    slashed(above, below.replaceAll(",", ""), text.slice(Math.max(at - 8, 0), at), text.slice(at + whole.length, at + whole.length + 12), quoted)];
  return applied(line, [
    ...MARKS, ...ADDRESSES, ...OLD_FIGURES, ...steps, ...CITATIONS, ...DATES, slashes, ...WEEKDAYS,
    ...PHONES, ...TIMES, ...AMOUNTS, ...CODES, ...NUMBERS, ...PUNCTUATION,
  ]);
}

/** With one form of each digit, dash, arrow and space. The Chinese comma stays, since it never groups thousands. */
function folded(text) {
  return text
    .replace(/[①-⑳]/g, (mark) => `(${mark.normalize("NFKC")})`)
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, "又")
    .replace(/[^，]+/g, (part) => part.replaceAll("︰", ":").normalize("NFKC"))
    .replace(/(\d+)⁄(\d+)/g, (_, above, below) => `${ordinal(below)}分之${ordinal(above)}`)
    .replace(/[‐‑‒–—−]+/g, "-")
    .replaceAll("〜", "~")
    .replace(/ ?(?:[→⇒⟶➔➜➡]|[-=]>) ?/g, "→")
    .replace(/ +/g, " ");
}

/** `quoted` is for a document's own words. */
export function pronounced(text, quoted = false) {
  const lines = withTablesInWords(text).split("\n").map((line) => folded(line).trim()).filter(Boolean);
  return lines.map((line, index) => {
    if (!/^\.{3,}\(略\)$/.test(line)) return pronouncedLine(line, quoted);
    return index === 0 ? "前面省略。" : index === lines.length - 1 ? "以下省略。" : "中間省略。";
  }).join("");
}
