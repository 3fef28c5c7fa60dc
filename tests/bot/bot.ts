import { Id, typeOf } from '../../src/ecs/index.ts';
import { BUTTONS, IDLE, maskOf, quantiseLook } from '../../src/game/core/command.ts';
import { Mantle } from '../../src/game/locomotion/properties.ts';
import { moverFor } from '../../src/game/locomotion/walker-collision.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { toolsOf } from '../../src/game/weapons/tools.ts';
import { toTicks } from '../../src/space/math/time.ts';
import { raise } from '../../src/space/math/vector.ts';
import { positionOf } from '../../src/space/placement.ts';
import { seededRandom } from '../../src/view/util/random.ts';
import { vantageOf } from '../tour/vantage.ts';

/** Ticks between teleports to a random named room. Without them, the bot would never get past the first street. */
const TELEPORT_TICKS = toTicks(30);
/** A door may overlap the player for a moment, as it pushes the player aside. */
const MAX_TICKS_IN_A_WALL = toTicks(1);
const ODDS = { forward: 0.75, back: 0.1, run: 0.4, jump: 0.3, use: 0.3, attack: 0.3 };

/** Plays with random input, and lists what went wrong. An exception from the game is not caught. */
export function runBot(mission, minutes: number, seed: number): string[] {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const game = new Simulation(mission, seed);
  const { world, space } = game;
  game.step();
  const [start, places] = [game.moment(), mission.terrain.rooms.all.filter(({ name }) => name)];
  const loot = mission.scope.property('Loot').fields.find(({ name }) => name === 'value');
  const remainingLoot = () =>
    world.all(mission.scope.property('Loot')).reduce((sum, each) => sum + world.get(each, loot), 0);
  const lootAtFirst = remainingLoot();
  const problems: string[] = [];
  let [command, yaw, inWall] = [IDLE, 0, 0];

  for (let tick = 0; tick < toTicks(60 * minutes); tick++) {
    if (tick % TELEPORT_TICKS === 0 && places.length > 0) {
      if (game.outcome !== 'playing') game.goTo(start);
      const { x, y, z } = raise(vantageOf(game, { ...pick(places), view: undefined }).eye, -1.6);
      game.step({
        ...IDLE,
        effects: [
          { do: 'move', at: [x, y, z] },
          { do: 'damage', amount: -100 },
        ],
      });
      // Start again if the player does not fit there, since no real play could reach such a place.
      if (!moverFor(space, game.player, 0).fits(positionOf(world, game.player))) game.goTo(start);
    } else if (game.outcome !== 'playing') game.goTo(start);
    if (random() < 0.04) {
      yaw += (random() - 0.5) * 150;
      const tool = random() < 0.15 ? pick(toolsOf(world, game.player)) : undefined;
      const buttons = maskOf(BUTTONS.filter((button) => random() < (ODDS[button] ?? 0.15)));
      command = {
        buttons,
        look: quantiseLook(yaw, (random() - 0.6) * 80),
        choose: 1,
        select: tool && world.get(typeOf(world, tool), Id.text),
      };
    } else command = { ...command, select: undefined };
    game.step(command);

    const feet = positionOf(world, game.player);
    const report = (what: string) =>
      problems.push(
        `${what} at ${Object.values(feet)
          .map((each) => each.toFixed(2))
          .join(', ')}, tick ${tick}`,
      );
    inWall = world.has(game.player, Mantle) || moverFor(space, game.player, 0).fits(feet) ? 0 : inWall + 1;
    if (!space.roomOf(game.player)) report('out of the world');
    else if (inWall > MAX_TICKS_IN_A_WALL) report('stuck in a wall');
    else if (tick % 60 === 0 && remainingLoot() < lootAtFirst) report('loot was lost for good');
    else continue;
    game.goTo(start);
    inWall = 0;
  }
  return problems;
}
