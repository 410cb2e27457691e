"""Starting, watching and stopping the server and its child processes."""
