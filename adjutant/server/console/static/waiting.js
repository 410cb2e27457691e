// The questions that users have left for a person.
export const waitingSection = () => null;
