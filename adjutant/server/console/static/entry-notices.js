// What a change to the library means for the entries.
export const dependentsOf = async () => null;
export const changedAnswers = async () => null;
