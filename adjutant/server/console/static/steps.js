// A change to the library tells of each step in English. This puts one into the clerk's words, by how it begins.
const STEPS = Object.entries({
  Starting: "正在準備", Waiting: "等候另一項變更完成", Downloading: "正在下載匯出檔", Keeping: "正在保存匯出檔", Fetching: "正在下載附件",
  "Reading the attachments": "正在讀取附件", Reading: "正在讀取檔案", Recognising: "正在辨識掃描頁面的文字", Comparing: "正在比對條文",
  Storing: "正在儲存文件", Indexing: "正在建立索引", Finishing: "正在建立索引", Counting: "正在整理條文之間的引用",
});

/** `doing` is undefined for a step that is not known, as are `number` and `total` for one that is not counted. */
export function readStep(step) {
  const [, number, total] = step.match(/\((\d+) of (\d+)\)$/) ?? [];
  return { doing: STEPS.find(([opening]) => step.startsWith(opening))?.[1], number, total };
}
