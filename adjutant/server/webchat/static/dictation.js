// Which words of the box were heard, and how surely, while the user mends them.
//
// A text is `{text, heard}`. `heard` is null if none of it was spoken, and otherwise lists the words that still stand
// as they were heard: each with its `start` and `end`, its `confidence`, its `recording`, and its share of the `doubt`
// about that recording as a whole.

const moved = (words, by) => (words ?? []).map((word) => ({ ...word, start: word.start + by, end: word.end + by }));

/** The answer of /chat/speech as such a text. */
export function spoken({ text, confidence, words }) {
  const weight = (word) => word.text.length * (1 - word.confidence) + 1e-9;
  const whole = words.reduce((sum, word) => sum + weight(word), 0);
  const recording = Date.now();
  let done = 0;
  const heard = words.map((word) => {
    const [start, end] = [done + word.text.length - word.text.trimStart().length, done + word.text.trimEnd().length];
    done += word.text.length;
    return { start, end, confidence: word.confidence, recording, doubt: ((1 - confidence) * weight(word)) / whole };
  });
  return { text, heard: heard.filter(({ start, end }) => start < end) };
}

export function joined(first, between, second) {
  const opening = first.text && second.text ? first.text + between : first.text;
  const heard = (first.heard || second.heard) && [...(first.heard ?? []), ...moved(second.heard, opening.length)];
  return { text: opening + second.text, heard };
}

/** A word that the edit touched is the user's own. Only the caret tells which 台 went from 台北台南. */
export function afterEdit({ text: before, heard }, text, caret = text.length) {
  if (!heard || !text) return { text, heard: null };
  const shortest = Math.min(before.length, text.length);
  let [head, tail] = [0, before.endsWith(text.slice(caret)) ? text.slice(caret).length : 0];
  while (head + tail < shortest && before[head] === text[head]) head++;
  while (head + tail < shortest && before[before.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  if (before === text) return { text, heard };
  const later = heard.filter(({ start }) => start >= before.length - tail);
  return { text, heard: [...heard.filter(({ end }) => end <= head), ...moved(later, text.length - before.length)] };
}

/** As the dialogue manager's register reads it. The words spell the whole text, so that none is taken for another. */
export function metadataOf({ text, heard }) {
  const [words, doubts] = [[], new Map()];
  let done = 0;
  for (const { start, end, confidence, recording, doubt } of heard) {
    words.push({ text: text.slice(done, start), confidence: 1 }, { text: text.slice(start, end), confidence });
    doubts.set(recording, (doubts.get(recording) ?? 0) + doubt);
    done = end;
  }
  words.push({ text: text.slice(done), confidence: 1 });
  const sure = Math.max(1 - Math.max(0, ...doubts.values()), 0);
  return { asr_confidence: Number(sure.toFixed(6)), asr_words: words.filter((word) => word.text) };
}
