"""A chat endpoint on loopback, which answers in the shape that Ollama and llama.cpp document."""

import json
import threading

DORM = """宿舍規約
第一條　本規約自公布日施行。
第二條　訪客應於二十二時前離開宿舍，不得留宿。
第三條　寢室內不得飼養動物，違者記點二點。
第四條　電磁爐及電暖器等高耗電器具，禁止於寢室使用。
"""
GISTS = {
    "施行": ("施行日期", []),
    "訪客": ("訪客離開時間", ["女朋友可以來過夜嗎", "家人來看我能待到幾點"]),
    "動物": ("寢室禁養動物", ["我可以帶貓咪來住嗎", "偷偷藏倉鼠被抓到會怎樣"]),
    "電磁爐": ("高耗電器具", ["房間裡能煮火鍋嗎", "冬天太冷可以開暖爐嗎"]),
}


def written(title, questions):
    return json.dumps({"title": title, "questions": questions}, ensure_ascii=False)


def completion(content, finish_reason="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    body = {"object": "chat.completion", "choices": [choice]}
    return 200, {"Content-Type": "application/json"}, json.dumps(body).encode()


class Model:
    """`instead(article)` may give another reply. A request about `hangs_on` waits until `released` is set."""

    def __init__(self):
        self.requests, self.instead, self.hangs_on = [], lambda article: None, None
        self.hanging, self.released = threading.Event(), threading.Event()

    @property
    def articles(self):
        return [body["messages"][-1]["content"] for _, _, body in self.requests]

    def __call__(self, _method, path, headers, body):
        self.requests.append((path, headers, json.loads(body)))
        article = self.articles[-1]
        if self.hangs_on and self.hangs_on in article:
            self.hanging.set()
            self.released.wait(120)
        known = (written(*gist) for word, gist in GISTS.items() if word in article)
        return self.instead(article) or completion(next(known, "不知道"))
