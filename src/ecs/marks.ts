// A holder is an entity or a type. Its "marks" for a property are a 32-bit mask: one bit for each field of which it has
// an own value, and the two flags below.

export const MAX_FIELDS = 30;
/** The holder has the property. */
export const PRESENT = 1 << MAX_FIELDS;
/** The holder has `null` for the property, so the search for inherited values ends there. */
export const CUT = 1 << (MAX_FIELDS + 1);
