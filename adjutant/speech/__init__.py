"""From a recording to Traditional Chinese text with confidences, by Whisper on this machine."""
