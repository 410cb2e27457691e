// One recording from the microphone. The browser's own recogniser is never used, since it sends the audio to its maker.
import { embedded } from "./keeping.js";

const OR_TYPE = "，或改用打字。";
const IN_LINE = /\bLine\//.test(navigator.userAgent);
const UNFIT = IN_LINE ? `在 LINE 裡面無法使用麥克風。請從 LINE 的選單改用手機的瀏覽器開啟這一頁${OR_TYPE}` : `這個瀏覽器不能錄音。請換用新版的 Chrome 或 Safari${OR_TYPE}`;
const DENIED = `沒有取得麥克風的使用權限。請在網址列旁的網站設定允許使用麥克風${embedded ? "；若沒有這個選項，就是這個網站沒有開放，請改用打字。" : OR_TYPE}`;
const FAULTS = {
  NotAllowedError: IN_LINE ? UNFIT : DENIED,
  NotFoundError: `找不到麥克風。請接上麥克風再試一次${OR_TYPE}`,
  NotReadableError: `麥克風目前無法使用。請先結束通話或其他正在錄音的程式${OR_TYPE}`,
};

/** Why the microphone cannot be used, in words for the user. */
export function faultOf(error) {
  if (!window.isSecureContext) return "這個網址不是加密連線（https），瀏覽器不允許使用麥克風。請改用打字。";
  return FAULTS[error.name] ?? UNFIT;
}

/** Resolves with the audio once `stopped` aborts or the device is lost. `onStart` is called when it begins to listen. */
export async function record(stopped, onStart) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const release = () => stream.getTracks().forEach((track) => track.stop());
  try {
    // The user may have given up while the browser was asking for permission.
    if (stopped.aborted) return null;
    // At this rate a minute passes a proxy's usual limit of 1 MB.
    const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 64_000 });
    const parts = [];
    recorder.addEventListener("dataavailable", ({ data }) => parts.push(data));
    stopped.addEventListener("abort", () => {
      if (recorder.state !== "inactive") recorder.stop();
      release();
    });
    await new Promise((resolve) => {
      recorder.addEventListener("stop", resolve);
      recorder.start(1000);
      onStart();
    });
    return new Blob(parts, { type: parts[0]?.type });
  } finally {
    release();
  }
}
