"""Reading a traveller's words: stations, dates, hours, and which leg of the trip they are about."""
