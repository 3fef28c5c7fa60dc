import { NOBODY, NO_LINK, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import { Picks, Reads, Writing } from '../../game/interaction/properties.ts';
import { Lock } from '../../game/movers/properties.ts';
import { Grip } from '../../game/weapons/properties.ts';
import { Label } from '../../rules/label.ts';

/** The state of the lockpicking display. `pick`, `pin` and `play` are fractions of the pick's travel. */
export interface LockpickState {
  readonly pins: number;
  readonly set: number;
  readonly pick: number;
  readonly pin: number;
  readonly play: number;
  readonly ready: boolean;
}

/** What the HUD shows only while the player reads, picks a lock or winds up a blow. */
export interface InteractionState {
  readonly page: { readonly title: string; readonly text: string } | undefined;
  readonly picking: LockpickState | undefined;
  /** Whether a blow that is released now would knock someone out. */
  readonly wouldKnockOut: boolean;
}

export function readInteraction(world: ReadonlyWorld, player: Entity): InteractionState {
  const page = world.links(Reads).target(player);
  return {
    page: page === NOBODY ? undefined : { title: world.get(page, Label.text), text: world.get(page, Writing.text) },
    picking: readPicking(world, player),
    wouldKnockOut: world.get(player, Grip.sure),
  };
}

function readPicking(world: ReadonlyWorld, player: Entity): LockpickState | undefined {
  const picks = world.links(Picks);
  const link = picks.firstFrom(player);
  if (link === NO_LINK) return undefined;
  const { pins, play } = world.read(picks.destination(link), Lock);
  const [set, pick, pin] = [Picks.set, Picks.pick, Picks.pin].map((field) => picks.get(link, field));
  return { pins, play, set, pick, pin, ready: picks.get(link, Picks.ready) };
}
