import { World, type Entity } from '../../src/ecs/index.ts';
import { Helpless } from '../../src/game/core/character.ts';
import { Hum } from '../../src/game/core/presentation.ts';
import type { ReadonlyGame } from '../../src/game/core/readonly-game.ts';
import { Breath } from '../../src/game/locomotion/properties.ts';
import { Muffling } from '../../src/game/noise/properties.ts';
import { Alert } from '../../src/game/senses/properties.ts';
import { Dressed } from '../../src/rules/appearance/apply-appearances.ts';
import { TickRecord } from '../../src/rules/record.ts';
import { vec, type Vec } from '../../src/space/math/vector.ts';
import { Barrier, Offset, Position, Rotation, Scale, Shape, place } from '../../src/space/placement.ts';
import { Space } from '../../src/space/space.ts';
import { extrudeBox, type Room } from '../../src/space/terrain/room.ts';
import { Terrain } from '../../src/space/terrain/terrain.ts';

const room = (id: string, min: Vec, max: Vec, sky = false): Room => ({
  id,
  ...extrudeBox({ min, max }),
  sky,
  ambient: 0,
  style: id,
  floor: '',
  walls: '',
  ceiling: '',
});

export const EARS = { hall: vec(0, 1.5, 0), closet: vec(0, 1.5, -12), yard: vec(0, 1.5, 20) };

/** A hall, with a closet behind a shut door and a sealed room to the north, and a yard to the south. */
export class House {
  readonly world = new World({
    properties: [Position, Rotation, Scale, Shape, Offset, Barrier, Hum, Muffling, Breath, Dressed, Alert, Helpless],
    flavors: [],
  });
  readonly door = this.put(vec(0, 0, -10.25));
  readonly game: ReadonlyGame & { tick: number };

  constructor() {
    const { world } = this;
    world.add(this.door, Shape, { width: 1, height: 2.1, depth: 0.1 });
    world.add(this.door, Barrier);
    const rooms = [
      room('hall', vec(-20, 0, -10), vec(20, 8, 10)),
      room('doorway', vec(-0.5, 0, -10.5), vec(0.5, 2.1, -10)),
      room('closet', vec(-2, 0, -13.5), vec(2, 2.5, -10.5)),
      room('sealed', vec(4, 0, -13.5), vec(8, 2.5, -10.5)),
      room('yard', vec(-5, 0, 10), vec(5, 8, 30), true),
      { ...room('chapel', vec(40, 0, 0), vec(44, 3, 4)), tone: '', music: 'hymn' },
      { ...room('lane', vec(50, 0, 0), vec(54, 3, 4), true), rain: 0.5 },
    ];
    const space = new Space(world, new Terrain(rooms, []));
    const moon = {} as ReadonlyGame['moon'];
    this.game = { world, space, record: new TickRecord(), moon, tick: 0, player: this.put(vec(0, 0, 0)) };
  }

  put(at: Vec): Entity {
    const entity = this.world.create();
    place(this.world, entity, at);
    return entity;
  }

  humming(sound: string, at: Vec): Entity {
    const entity = this.put(at);
    this.world.add(entity, Hum, { on: true, sound });
    return entity;
  }

  cue(asset: string, at: Vec, entity = this.put(at)): void {
    this.game.record.cue({ kind: 'sound', asset, entity, at, volume: 1 });
  }

  tick(listener: { afterTick(): void }, count = 1): void {
    for (let n = 0; n < count; n++) {
      listener.afterTick();
      this.game.record.beginTick();
      this.game.tick++;
    }
  }
}
