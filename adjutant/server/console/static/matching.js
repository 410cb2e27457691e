// Which items of a list a typed search means. 第二十三條, 第23條 and 第 23 條 are one, as are 第16條之1 and 第 16-1 條.
const DIGITS = { 零: 0, 〇: 0, 一: 1, 二: 2, 兩: 2, 三: 3, 四: 4, 五: 5, 六: 6, 七: 7, 八: 8, 九: 9 };
const UNITS = { 十: 10, 百: 100, 千: 1000 };
const NUMBER = "[0-9零〇一二兩三四五六七八九十百千廿卅]+";
const CITATION = new RegExp(`第 *(${NUMBER})(?: *[-之] *(${NUMBER}))? *([條点點条])(?: *之 *(${NUMBER}))?`, "g");
// What a clerk may mean as a citation without typing 第: 23條, 16-1.
const SHORT = new RegExp(`^第?(${NUMBER})(?:[-之](${NUMBER})條?|條(?:之(${NUMBER}))?)$`);
const POINT = new RegExp(`^(${NUMBER})、`);

function value(numeral) {
  let [total, pending] = [0, 0];
  for (const character of numeral.replace("廿", "二十").replace("卅", "三十")) {
    if (character in UNITS) [total, pending] = [total + (pending || 1) * UNITS[character], 0];
    else pending = pending * 10 + (DIGITS[character] ?? Number(character));
  }
  return total + pending;
}

// The closing mark keeps 之1 from matching 之10. 第16條 has none, so it also finds the articles added after it.
const cited = (number, branch, unit = "條") => `第${value(number)}${"点點".includes(unit) ? "點" : "條"}${branch ? `之${value(branch)}\0` : ""}`;
const plain = (text) => text.normalize("NFKC").replace(/[‐–—−]/g, "-").replaceAll("臺", "台").toLowerCase();
const unspaced = (text) => text.replace(/\s/g, "");
const withCitations = (text, gap = "") =>
  text.replace(CITATION, (_, number, before, unit, after) => gap + cited(number, before ?? after, unit) + gap);

/** A function from what is typed to the items whose `words` hold all of it. An article comes before those that cite it. */
export function searcher(items, words) {
  let texts;
  const read = (item) => {
    const text = plain(words(item));
    return { item, written: unspaced(text), citing: unspaced(withCitations(text.replace(POINT, "第$1點"))) };
  };
  return (typed) => {
    texts ??= items.map(read);
    const wanted = withCitations(plain(typed), " ").split(/\s+/).filter(Boolean).map((word) => {
      const [, number, before, after] = word.replace("\0", "").match(SHORT) ?? [];
      const whole = word.search(CITATION) === 0;
      return { written: !whole && word, citation: whole ? word : number && cited(number, before ?? after) };
    });
    const holds = (text) => wanted.every(({ written, citation }) => (written && text.written.includes(written)) || (citation && text.citing.includes(citation)));
    const labelled = (text) => wanted.some(({ citation }) => citation && text.citing.startsWith(citation));
    return texts.filter(holds).sort((a, b) => labelled(b) - labelled(a)).map(({ item }) => item);
  };
}
