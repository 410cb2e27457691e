"""Where the server reaches into Rasa: its trained models, tracker store, action endpoint and patches."""
