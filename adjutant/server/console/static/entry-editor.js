// The dialog in which an entry is written.
export function editEntry() {}
