action_endpoint:
  url: http://127.0.0.1:${ACTION_PORT}/webhook
