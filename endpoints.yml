# For plain `rasa run actions`. `adjutant serve` starts an action server of its own.
action_endpoint:
  url: http://127.0.0.1:5055/webhook

# Keeps conversations in Adjutant's database, and puts plain `rasa run` and `rasa shell` behind the gate.
tracker_store:
  type: adjutant.server.plain.GatedStore
