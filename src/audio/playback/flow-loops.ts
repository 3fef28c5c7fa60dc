import type { CellGroup, Entity } from '../../ecs/index.ts';
import { FlowSounds } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { fallsFrom } from '../../space/fields/liquid-falls.ts';
import { MICROMETRES } from '../../space/fields/liquid-field.ts';
import { floorPointOf } from '../../space/fields/liquid-grid.ts';
import { clamp } from '../../space/math/scalar.ts';
import { distance, length, vec, type Vec } from '../../space/math/vector.ts';
import type { Loop } from './loops.ts';

/**
 * The stages of a fall, by its power: litres a second times metres fallen. Each fades in between the first two numbers,
 * and out between the last two, on a logarithmic scale.
 */
const FALL_STAGES = [
  ['trickle', [0.001, 0.06, 0.6, 6]],
  ['pour', [0.15, 2, 15, 100]],
  ['fall', [6, 150, Infinity, Infinity]],
] as const;
/** The power of a current at which its sound begins, and is at its full volume. */
const RUSH = [0.4, 25] as const;
/** A current slower than this many m/s is silent, and so is a film thinner than this many metres. */
const CALM = { speed: 0.2, depth: 0.005 };
/** The share of the way to its new volume that a loop goes in one update, and the volume at which it ends. */
const EASING = 0.3;
const SILENT = 0.02;
/** Metres above the surface from which the sound comes. */
const LIFT = 0.1;

interface Source {
  readonly at: Vec;
  readonly power: number;
}

interface PoolFlow {
  readonly version: number;
  readonly falls: readonly Source[];
  readonly currents: readonly Source[];
}

const rise = (power: number, from: number, to: number): number =>
  power <= from ? 0 : clamp(Math.log(power / from) / Math.log(to / from), 0, 1);
const powerOf = (sources: readonly Source[]): number => sources.reduce((sum, { power }) => sum + power, 0);

/** The loops of running liquid. Each room has at most one of each sound, and liquid at rest has none. */
export class FlowLoops {
  private readonly flows = new WeakMap<CellGroup, PoolFlow>();
  private playing = new Map<string, Loop>();

  constructor(private readonly game: ReadonlyGame) {}

  /** Eases each loop towards the present flow, and lists them. */
  update(listener: Vec): Loop[] {
    const { playing } = this;
    const wanted = this.wanted(listener);
    this.playing = new Map();
    for (const [name, loop] of new Map([...playing, ...wanted])) {
      const [before, target] = [playing.get(name)?.volume ?? 0, wanted.get(name)?.volume ?? 0];
      const volume = before + EASING * (target - before);
      if (Math.max(volume, target) > SILENT) this.playing.set(name, { ...loop, volume });
    }
    return [...this.playing.values()];
  }

  private wanted(listener: Vec): Map<string, Loop> {
    const { world, space } = this.game;
    const { liquids } = space.fields;
    const wanted = new Map<string, Loop>();
    const heardOf = ({ at, power }: Source): number => power / (1 + distance(at, listener) ** 2);
    const add = (entity: Entity, key: string, sources: readonly Source[], volume: number): void => {
      if (key === '' || volume === 0) return;
      const { at } = sources.reduce((best, each) => (heardOf(each) > heardOf(best) ? each : best));
      const name = `flow of ${key} in ${space.terrain.rooms.at(at)?.id}`;
      if (volume > (wanted.get(name)?.volume ?? 0)) wanted.set(name, { name, entity, key, volume, at });
    };
    for (const group of liquids.layer.groups) {
      const { owner } = group;
      if (!world.has(owner, FlowSounds)) continue;
      const { falls, currents } = this.flowOf(group);
      const { volume, ...sounds } = world.read(owner, FlowSounds);
      const power = powerOf(falls);
      for (const [stage, [starts, full, fades, ends]] of FALL_STAGES)
        add(owner, sounds[stage], falls, volume * rise(power, starts, full) * (1 - rise(power, fades, ends)));
      add(owner, sounds.rush, currents, volume * rise(powerOf(currents), ...RUSH));
    }
    return wanted;
  }

  private flowOf(group: CellGroup): PoolFlow {
    const known = this.flows.get(group);
    if (known?.version === group.version) return known;
    const { world, space } = this.game;
    const { liquids } = space.fields;
    const [falls, currents]: Source[][] = [[], []];
    for (const cell of group.cells) {
      for (const { edge, top, bottom, rate } of fallsFrom(world, liquids, cell)) {
        const { x, z } = floorPointOf(edge.to);
        falls.push({ at: vec(x, bottom + LIFT, z), power: rate * (top - bottom) });
      }
      const [excess, depth] = [length(liquids.currentOf(cell)) - CALM.speed, cell.amount / MICROMETRES];
      if (excess <= 0 || depth < CALM.depth) continue;
      // Only the top of a deep current is heard.
      currents.push({ at: liquids.shapeOf(cell).point, power: excess * excess * Math.min(1, 5 * depth) });
    }
    const flow = { version: group.version, falls, currents };
    this.flows.set(group, flow);
    return flow;
  }
}
