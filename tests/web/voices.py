"""A browser's voices and microphone, as the web chat's tests need them."""

import json

from playwright.sync_api import expect

TAIWAN = {"name": "美佳", "lang": "zh-TW", "localService": True}
# Headless Chromium has no voice. This one notes what it is told to say, and goes on until `finishSpeaking()`.
_SYNTHESIS = """(voices) => {
  const synthesis = new EventTarget();
  let queue = [];
  Object.assign(window, {
    said: [],
    SpeechSynthesisUtterance: class { constructor(text) { this.text = text; } },
    loadVoices: (loaded) => ((voices = loaded), synthesis.dispatchEvent(new Event("voiceschanged"))),
    finishSpeaking: () => queue.splice(0).forEach((utterance) => utterance.onend?.()),
    failSpeaking: (error) => queue.splice(0).forEach((utterance) => utterance.onerror?.({ error })),
    stillToSay: () => queue.map(({ text }) => text).join(""),
  });
  Object.defineProperty(window, "speechSynthesis", { value: Object.assign(synthesis, {
    getVoices: () => voices,
    cancel: () => failSpeaking("canceled"),
    speak(utterance) {
      queue.push(utterance);
      const inTap = /click|submit|key/.test(window.event?.type);
      said.push({ text: utterance.text, voice: utterance.voice.name, inTap });
    },
  }) });
}"""
_TRACKS = """{
  const devices = navigator.mediaDevices;
  const open = devices?.getUserMedia.bind(devices);
  window.tracks = [];
  if (devices) devices.getUserMedia = async (wanted) => {
    if (window.microphoneFault) throw new DOMException("", window.microphoneFault);
    await window.permission;
    const stream = await open(wanted);
    tracks.push(...stream.getTracks());
    return stream;
  };
}"""
FAKE_MICROPHONE = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]


def with_voices(page, voices=(TAIWAN,)):
    page.add_init_script(f"({_SYNTHESIS})({json.dumps(voices)}); {_TRACKS}")
    return page


def still_to_say(page):
    return page.evaluate("stillToSay()")


def microphone_states(page):
    return page.evaluate("tracks.map((track) => track.readyState)")


def speak(chat):
    """Press the microphone, in a page or a frame, and wait until it listens."""
    chat.get_by_role("button", name="語音輸入").click()
    expect(chat.get_by_role("timer")).to_be_visible()


def finish(chat):
    chat.get_by_role("button", name="停止錄音").click()
