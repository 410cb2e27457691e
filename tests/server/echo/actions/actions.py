import asyncio
import json
from pathlib import Path

from rasa_sdk import Action, ActionExecutionRejection
from rasa_sdk.events import SlotSet

from adjutant.reply import Option, Passage, Reply
from adjutant.server.replies import send


class Echo(Action):
    def name(self):
        return "action_echo"

    async def run(self, dispatcher, tracker, domain):
        text = tracker.latest_message["text"]
        count = (tracker.get_slot("count") or 0) + 1
        order, _, rest = text.partition(" ")
        if order == "fail":
            raise ValueError(text)
        if order == "refuse":
            raise ActionExecutionRejection(self.name())
        if order == "sleep":
            await asyncio.sleep(float(rest.split()[0]))
        while order == "await" and not Path(rest).exists():
            await asyncio.sleep(0.05)
        if order == "tracker":
            reply = Reply.plain("chat", json.dumps(tracker.current_state()))
        elif order == "answer":
            passages = (Passage("規定", "第 1 條", rest),)
            reply = Reply(
                "answer", rest, passages=passages, options=(Option("不是這個", "不是這個", "reject"),), question=text
            )
        elif order == "clarify":
            reply = Reply.plain("clarify", "哪一個？", (Option("甲", "#0000000a"), Option("乙", "#0000000b")))
        elif order == "decline":
            reply = Reply("no_answer", "查無規定。", message="查無規定。", question=text)
        else:
            reply = Reply.plain("chat", f"{count}: {text}")
        send(dispatcher, tracker, reply)
        return [SlotSet("count", count), *([SlotSet("first", text)] if count == 1 else [])]
