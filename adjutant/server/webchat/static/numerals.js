// Numbers in Chinese words.

const DIGITS = "零一二三四五六七八九";
const PLACES = ["", "十", "百", "千"];
const MYRIADS = ["", "萬", "億", "兆"];

/** As a phone number or a year is said. Whatever is not a digit stays. */
export const digitByDigit = (text) => text.replace(/\d/g, (digit) => DIGITS[digit]);

/** 一三○ as 130. */
export const inFigures = (text) => text.replace(/[○〇]/g, "0").replace(/[一二三四五六七八九]/g, (digit) => DIGITS.indexOf(digit));

/** A rank or a label, which has no 兩: 第二百零二條. */
export function ordinal(figures) {
  const digits = String(figures).replace(/^0+/, "");
  if (digits.length > 4 * MYRIADS.length) return digitByDigit(digits);
  const words = [...digits].map((digit, index) => {
    const power = digits.length - 1 - index;
    const closesGroup = power % 4 === 0 && Number(digits.slice(Math.max(index - 3, 0), index + 1)) > 0;
    return DIGITS[digit] + (digit === "0" ? "" : PLACES[power % 4]) + (closesGroup ? MYRIADS[power / 4] : "");
  });
  return words.join("").replace(/零+(?=[萬億兆]|$)/g, "").replace(/零+/g, "零").replace(/^一十/, "十") || DIGITS[0];
}

/** An amount, perhaps with commas and decimals: 兩千兩百, 十二萬, 二點五. */
export function amount(figures) {
  const [whole, ...decimals] = figures.replaceAll(",", "").split(".");
  return [ordinal(whole).replace(/二(?=[百千])|(?<!十)二(?=[萬億兆])/g, "兩"), ...decimals.map(digitByDigit)].join("點");
}
