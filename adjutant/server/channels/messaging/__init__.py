"""What the connectors of LINE, Telegram, Facebook Messenger and Slack have in common."""
