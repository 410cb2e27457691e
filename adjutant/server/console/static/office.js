// The office's contact details and hours.
export const officePage = () => [];
