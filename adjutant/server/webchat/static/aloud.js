// Reading a reply aloud with a voice of the device's own. One that is not local would send the reply to its maker.
import { button, h } from "./dom.js";
import { pronounced } from "./pronouncing.js";

// Chrome cuts an utterance off after about 14 seconds, in which a slow voice says this many characters.
const LONGEST = 48;
const SAID = ".bubble, .tag, cite, blockquote, .notice, .contact, .clerk > p:not(.source), .answer .source > span, .options:not(.expired), .expired > p";
// Android writes zh_TW_#Hant, and its Firefox zho-TWN. Unless it says cmn, a voice of Hong Kong or Macau speaks Cantonese.
const MANDARIN = /^(?:cmn|(?:zho?|chi)(?!.*[-_](?:hkg?|mo|mac|yue|nan|hak|wuu)(?![a-z])))(?![a-z])/i;
const CANTONESE = /cantonese|粵|粤|廣東|广东/i;
// Apple lists its robotic voices first.
const ROBOTIC = /eloquence|espeak|^(?:Eddy|Flo|Grandma|Grandpa|Reed|Rocko|Sandy|Shelley)\b/i;
const synthesis = window.speechSynthesis;

function bestVoice() {
  const rank = ({ lang, name, voiceURI }) => 4 * /[-_]tw/i.test(lang) + 2 * !ROBOTIC.test(`${name} ${voiceURI}`) + /^[a-z]+(?:[-_](?:tw|cn|han[st]).{0,6})?$/i.test(lang);
  const voices = [...(synthesis?.getVoices() ?? [])].filter(({ localService, lang, name }) => localService && MANDARIN.test(lang) && !CANTONESE.test(name));
  return voices.sort((one, other) => rank(other) - rank(one))[0];
}

function wordsOf(part) {
  if (!part.matches(".options")) return part.textContent;
  const titles = [...part.children].map((option) => option.textContent);
  const last = titles.pop();
  return `可以選：${titles.length ? `${titles.join("；")}；或是` : ""}${last}`;
}

/** What is on view: the options only while they are on offer, and the whole article in place of its part once it is opened. */
function scriptOf(view) {
  const onView = (part) => !part.matches("blockquote") || Boolean(part.closest("details")) === Boolean(part.closest(".card").querySelector("details[open]"));
  return [...view.querySelectorAll(SAID)].filter(onView).map((part) => pronounced(wordsOf(part), part.matches("blockquote"))).join("");
}

/** Whole sentences where they are short enough, and otherwise as many clauses as fit. */
function inBreaths(script) {
  const breath = new RegExp(`.{1,${LONGEST}}$|.{1,${LONGEST}}[。？！；]|.{1,${LONGEST}}[，：]|.{1,${LONGEST}}、|.{1,${LONGEST}}`, "gu");
  return script.match(breath) ?? [];
}

/** `onStart` is called before anything is said, and `onFault` with words for the user. */
export function readingAloud(onStart, onFault) {
  let voice = null;
  let reading = null; // the view, and its utterances, whose events Chrome loses if nothing holds them

  function utterance(text) {
    return Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang.replace(/_#.*/, "").replaceAll("_", "-") });
  }

  function draw(view) {
    const control = view.querySelector(".aloud");
    if (!voice) return control?.remove();
    const shown = control ?? button(".aloud", [h("span.icon"), h("span")], () => (view === reading?.view ? hush() : read(view)));
    shown.classList.toggle("reading", view === reading?.view);
    shown.lastChild.textContent = view === reading?.view ? "停止朗讀" : "朗讀";
    if (!control) view.prepend(shown);
  }

  function findVoice() {
    const had = Boolean(voice);
    voice = bestVoice();
    if (had === Boolean(voice)) return;
    stop();
    document.querySelectorAll(".readable").forEach(draw);
  }

  function finish() {
    const { view } = reading;
    reading = null;
    draw(view);
  }

  function stop() {
    if (!reading) return;
    finish();
    synthesis.cancel();
  }

  function hush() {
    reading.view.classList.add("hushed");
    stop();
  }

  function read(view) {
    const interrupting = Boolean(reading);
    stop();
    const utterances = voice ? inBreaths(scriptOf(view)).map(utterance) : [];
    if (!utterances.length) return;
    onStart();
    const own = (reading = { view, utterances });
    draw(view);
    utterances.at(-1).onend = () => own === reading && finish();
    for (const each of utterances) {
      each.onerror = ({ error }) => {
        if (own !== reading) return;
        stop();
        if (error === "not-allowed") onFault("請按回覆上方的「朗讀」，就能聽到回答。");
        else if (error !== "interrupted" && error !== "canceled") onFault("這個裝置目前無法朗讀，請檢查它的文字轉語音設定。");
      };
    }
    const begin = () => utterances.forEach((each) => own === reading && synthesis.speak(each));
    // Chrome may drop what is spoken straight after a cancel. Otherwise there is no pause, since iOS wants the tap itself.
    if (interrupting) setTimeout(begin, 100);
    else begin();
  }

  // Voices load late, and not every browser says when.
  synthesis?.addEventListener?.("voiceschanged", findVoice);
  for (const seconds of [0.25, 1, 3, 10]) setTimeout(findVoice, seconds * 1000);
  window.addEventListener("pagehide", stop);
  return {
    read,
    stop,
    /** Gives a reply its button, now or when a voice has loaded. */
    offer(view) {
      view.classList.add("readable");
      if (!voice) findVoice();
      draw(view);
      return view;
    },
    /** Call within a tap. iOS lets a page speak by itself only once it has spoken in one. */
    unlock() {
      if (voice) synthesis.speak(Object.assign(utterance(""), { volume: 0 }));
    },
  };
}
