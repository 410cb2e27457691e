"""A real Socket.IO client that speaks Rasa's events."""

import queue

import socketio


class Client:
    def __init__(self, url, transport="websocket", namespace="/", auth=None, headers=None):
        self._namespace = namespace
        self._confirmed, self.received = queue.Queue(), queue.Queue()
        self._socket = socketio.Client(reconnection=False, request_timeout=60)
        self._socket.on("session_confirm", self._confirmed.put, namespace)
        self._socket.on("bot_uttered", self.received.put, namespace)
        admitted = queue.Queue()
        self._socket.on("connect", lambda: admitted.put(True), namespace)
        self._socket.on("connect_error", lambda *_: admitted.put(False), namespace)
        self._socket.connect(url, headers or {}, transports=[transport], namespaces=[namespace], auth=auth, wait=False)
        self.admitted = admitted.get(timeout=120)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._socket.disconnect()

    def session(self, wanted=None):
        self._socket.emit("session_request", {"session_id": wanted}, self._namespace)
        return self._confirmed.get(timeout=120)

    def emit(self, data):
        self._socket.emit("user_uttered", data, self._namespace)

    def send(self, data):
        self.emit(data)
        return self.received.get(timeout=120)

    def say(self, text, session=None):
        return self.send({"message": text, "session_id": session})["text"]
