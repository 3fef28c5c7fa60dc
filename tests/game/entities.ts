// Entities for the levels of these tests.
import { get } from '../play.ts';

export const thing = (type, at, more = {}) => ({ is: type, at, ...more });
export const guard = (more = {}) => thing('Guard', [0, 0, 0], more);
export const crate = (at, more = {}) => thing('Crate', at, more);
export const torch = (at, more = {}) => thing('Torch', at, more);
/** A door in the doorway of `TWO_ROOMS`. */
export const door = (more = {}) => thing('Door', [6.2, 0, 3], { yaw: 90, ...more });
/** How far the entity "door" is open. */
export const open = get('door', 'Door.open');
