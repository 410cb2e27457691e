"""The strategy that the stories teach, and the paper's four measures of a choice against it."""

from adjutant.dialogue.manager.register import DOUBTFUL, SURE
from adjutant.dialogue.manager.state import State
from railway.journey import ATTRIBUTES, QUESTIONS

# Where the recogniser is often sure and wrong, the wizard reads the whole journey back.
NOISY_SITES = ("platform",)
READ_BACK = "action_confirm_journey"


def question_of(state: State) -> str:
    """A journey with no question asks for its trains."""
    return next((name for name in QUESTIONS if state.register[name]), "ask_timetable")


def answer_to(question: str) -> str:
    return question.replace("ask_", "action_answer_")


def needs(question: str, one_train: bool) -> tuple[str, ...]:
    if question == "ask_services":
        return ()
    dated = question == "ask_timetable" or (one_train and question != "ask_fare")
    return ("origin", "destination", "departure_date") if dated else ("origin", "destination")


def missing(state: State) -> list[str]:
    known = {name for name, code in state.register.items() if code}
    known |= {"departure_date"} if "arrival_date" in known else set()
    return [name for name in needs(question_of(state), "order_number" in known) if name not in known]


def strategy(state: State, read_back: bool | None = None) -> list[str]:
    """The acts that the strategy allows, the preferred one first."""
    if aside := _aside(state):
        return [aside]
    register, heard = state.register, state.turns[0]
    last = state.last_act or ""
    requests = [f"action_request_{name}" for name in missing(state)]
    doubts = ["question"] if register[question_of(state)] == DOUBTFUL else []
    doubts += [name for name in ATTRIBUTES if register[name] == DOUBTFUL]
    answer = answer_to(question_of(state))
    if state.context.get("site") in NOISY_SITES if read_back is None else read_back:
        unchecked = doubts or heard & {*ATTRIBUTES} or (last == READ_BACK and register["affirm"] != SURE)
        return requests or [READ_BACK if unchecked else answer]
    return [f"action_confirm_{name}" for name in doubts] or requests or [answer]


def _aside(state: State) -> str | None:
    """The act for a turn that does not take the enquiry forward."""
    register, last = state.register, state.last_act or ""
    if register["uncovered"]:
        return "action_decline"
    if state.turns[0] & {*QUESTIONS, *ATTRIBUTES}:
        return None
    for name, act in (("greet", "greeting"), ("thanks", "close"), ("out_of_scope", "help")):
        if register[name]:
            return f"action_say_{act}"
    confirming = last.startswith("action_confirm_")
    if register["deny"] == SURE and confirming:
        return "action_request_change" if last == READ_BACK else last.replace("confirm", "request")
    if not any(register[name] for name in (*QUESTIONS, *ATTRIBUTES)):
        return "action_request_question"
    if register["deny"] and not confirming:
        return "action_request_change"
    return "action_say_close" if register["affirm"] and last.startswith("action_answer_") else None


def coherent(state: State) -> set[str]:
    """Acts that make sense, whatever the strategy prefers: checking a value, or asking for a needed one."""
    acts = {*strategy(state, False), *strategy(state, True)}
    if _aside(state):
        return acts
    acts |= {f"action_confirm_{name}" for name in ATTRIBUTES if state.register[name]}
    acts |= {READ_BACK, *(f"action_request_{name}" for name in missing(state))}
    return acts | ({"action_confirm_question"} if state.register[question_of(state)] else set())


def fails(state: State, act: str) -> bool:
    """Whether the act gives an answer that was not asked for or rests on a doubt, or ends an open enquiry."""
    return act not in coherent(state) and (act.startswith("action_answer_") or act == "action_say_close")
