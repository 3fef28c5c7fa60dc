import { distance, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import type { PortalVisibility } from '../culling/portal-visibility.ts';
import { faceCountOf, isSpotlight } from './atlas-layout.ts';
import type { ShadowCaster } from './casters.ts';
import { keyOfLamp, type Lamp } from './lamps.ts';
import { distanceTo, mayBeSeen, roomsLitBy } from './reach.ts';
import { MAX_LAMPS } from './uniforms.ts';

const allFacesOf = (lamp: Lamp): number => (1 << faceCountOf(lamp)) - 1;

/** A lamp's index in the uniform arrays, the light grid and the shadow atlas, with the state of its shadow. */
export interface LampSlot {
  readonly index: number;
  lamp: Lamp;
  rooms: ReadonlySet<Room>;
  /** What each face could see when it was last drawn. */
  readonly faceVisibility: PortalVisibility[];
  /** A bit for each face whose shadow is out of date. */
  stale: number;
  /** The number of frames that it has waited for a redraw. */
  waited: number;
  /** The lamp as it was when its shadow was last drawn. It is off until then, or it would shine through walls. */
  drawn: Lamp | undefined;
  /** True if the light grid does not yet list the lamp at its present position. */
  moved: boolean;
}

/** Keeps each lamp in one slot for as long as it shines, and decides whose shadow is redrawn next. */
export class LampSlots {
  private readonly byKey = new Map<number, LampSlot>();
  private readonly free = Array.from({ length: MAX_LAMPS }, (_, index) => index);

  constructor(private readonly rooms: Rooms) {}

  get all(): LampSlot[] {
    return [...this.byKey.values()];
  }

  /** Gives each lamp a slot, and returns the indices of the slots that were freed. */
  assign(lamps: readonly Lamp[]): number[] {
    const wanted = new Set(lamps.map(keyOfLamp));
    const vacated = this.all.filter(({ lamp }) => !wanted.has(keyOfLamp(lamp)));
    for (const { lamp, index } of vacated) {
      this.byKey.delete(keyOfLamp(lamp));
      this.free.push(index);
    }
    for (const lamp of lamps) {
      const slot = this.byKey.get(keyOfLamp(lamp));
      const isAlike = slot?.lamp.radius === lamp.radius && slot.lamp.spread === lamp.spread;
      if (isAlike && distance(slot.lamp.at, lamp.at) < 1e-4) {
        if (isSpotlight(lamp) && slot.drawn && distance(slot.drawn.aim, lamp.aim) > 1e-5) slot.stale = allFacesOf(lamp);
        slot.lamp = lamp;
        continue;
      }
      const index = slot?.index ?? this.free.shift();
      if (index === undefined) throw new Error(`There are slots for only ${MAX_LAMPS} lamps.`);
      const rooms = roomsLitBy(this.rooms, lamp);
      this.byKey.set(keyOfLamp(lamp), {
        index,
        lamp,
        rooms,
        faceVisibility: [],
        stale: allFacesOf(lamp),
        waited: slot?.waited ?? 0,
        drawn: slot?.drawn,
        moved: true,
      });
    }
    return vacated.map(({ index }) => index);
  }

  /** Marks as stale each face that can see one of the changed casters. */
  markStale(changed: readonly ShadowCaster[]): void {
    for (const slot of this.byKey.values()) {
      const { at, radius, entity } = slot.lamp;
      for (const caster of changed) {
        if (slot.stale === allFacesOf(slot.lamp)) break;
        if (caster.entity === entity || distanceTo(caster.bounds, at) >= radius) continue;
        slot.faceVisibility.forEach((visibility, face) => {
          if (!(slot.stale & (1 << face)) && visibility.maySee(caster.bounds)) slot.stale |= 1 << face;
        });
      }
    }
  }

  invalidate(): void {
    for (const slot of this.byKey.values()) slot.stale = allFacesOf(slot.lamp);
  }

  /**
   * Returns the slots to redraw now, with no more stale faces than the budget. Near lamps, and those that have waited
   * longest, go first. A lamp that lights no visible room waits, unless it has never been drawn and a finite budget has
   * faces to spare.
   * @param budget The most faces. Infinity redraws every visible lamp, however long that takes.
   */
  selectRedraws(eye: Vec, visible: ReadonlySet<Room>, budget: number): LampSlot[] {
    const isVisible = ({ lamp, rooms }: LampSlot): boolean => mayBeSeen(lamp, rooms, visible);
    // A spotlight's beam may be at hand while its lamp is far away.
    const gapTo = (lamp: Lamp): number => Math.max(0, distance(lamp.at, eye) - (isSpotlight(lamp) ? lamp.radius : 0));
    const urgency = (slot: LampSlot): number =>
      isVisible(slot) ? ((slot.drawn ? 1 : 100) * slot.waited) / (2 + gapTo(slot.lamp)) : 0;
    const waiting = this.all.filter(
      (slot) => slot.stale !== 0 && ((!slot.drawn && budget < Infinity) || isVisible(slot)),
    );
    for (const slot of waiting) slot.waited++;
    let left = budget;
    return waiting
      .toSorted((a, b) => urgency(b) - urgency(a))
      .filter(({ stale }) => {
        const faces = stale.toString(2).replaceAll('0', '').length;
        if (faces > left) return false;
        left -= faces;
        return true;
      });
  }
}
