export const HORIZON_KINDS = ['town', 'sea', 'hills', 'none'] as const;
export type HorizonKind = (typeof HORIZON_KINDS)[number];

/**
 * What lies beyond a level. The entries share the compass equally: the first is centred on -z, and the rest follow to
 * the left, as yaw does. It is empty if the level does not choose.
 */
export type Horizon = readonly HorizonKind[];
