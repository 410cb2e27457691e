"""A proxy before OpenSearch that can pass for Elasticsearch, ask for credentials, and fail."""

import time

import requests


class Proxy:
    def __init__(self, target, elastic=False, authorization=None):
        self.target = target
        self.elastic = elastic
        self.authorization = authorization
        self.fault = None  # "down" or "slow"
        self.rewrite = lambda path, body: body
        self.agents = []

    def __call__(self, method, path, headers, body):
        if self.fault:
            time.sleep(8 if self.fault == "slow" else 0)
            return None
        self.agents.append(headers["User-Agent"])
        reply = {"Content-Type": "application/json"} | ({"X-Elastic-Product": "Elasticsearch"} if self.elastic else {})
        if self.authorization and headers["Authorization"] != self.authorization:
            return 401, reply, b'{"error": "unauthorized"}'
        kind = "application/x-ndjson" if "ndjson" in headers.get("Content-Type", "") else "application/json"
        response = requests.request(
            method, self.target + path, data=self.rewrite(path, body), headers={"Content-Type": kind}, timeout=300
        )
        return response.status_code, reply, response.content
