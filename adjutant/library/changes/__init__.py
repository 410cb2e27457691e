"""The steps of a change to the library: reading the files, working out what they replace, publishing and erasing."""
