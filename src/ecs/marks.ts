// A holder's marks for a property are one 32-bit word: a bit for each field that it sets itself, and two flags.

export const MAX_FIELDS = 30;
/** The holder has the property. */
export const PRESENT = 1 << MAX_FIELDS;
/** The search for inherited values ends at this holder. */
export const CUT = 1 << (MAX_FIELDS + 1);
