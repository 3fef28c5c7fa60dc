import { Gait } from '../../game/core/character.ts';
import { maskOf, quantiseLook, type Command } from '../../game/core/command.ts';
import { obstacleTestFor, walkerSizeOf } from '../../game/locomotion/walker-collision.ts';
import { isDown } from '../../game/player/steer-player.ts';
import type { Simulation } from '../../game/simulation.ts';
import { CharacterController } from '../../space/collision/character-controller.ts';
import { raise, type Vec } from '../../space/math/vector.ts';
import { Shape, WORLD_EXTENT, positionOf } from '../../space/placement.ts';
import type { Viewpoint } from '../../space/terrain/room.ts';
import type { LookAngles } from '../../ui/input/player-input.ts';

/** Distance in metres that the player may be moved, to get clear of what an edit has put in the way. */
const MAX_NUDGE = 1;

/** The nearest place to these feet where the player fits. */
function findFreePlace({ world, space, player }: Simulation, feet: Vec, height: number): Vec | undefined {
  const mover = new CharacterController(
    space,
    walkerSizeOf(world, player, height),
    feet,
    MAX_NUDGE,
    obstacleTestFor(world, player),
  );
  const at = mover.depenetrate(feet, MAX_NUDGE);
  // Far outside every room the player would touch no wall, and so would seem to fit.
  return at && space.terrain.rooms.at(raise(at, height / 2)) ? at : undefined;
}

/** A command that puts the player on the ground below a vantage, looking its way. `undefined` if there is no room. */
export function commandToStandUnder(game: Simulation, { eye, yaw, pitch }: Viewpoint): Command | undefined {
  const { world, space, player } = game;
  const ground = space.ray(eye, raise(eye, -WORLD_EXTENT), ({ entity, solid }) => solid && entity !== player);
  const at =
    ground && world.exists(player) ? findFreePlace(game, ground.point, world.get(player, Shape.height)) : undefined;
  return at && { buttons: 0, look: quantiseLook(yaw, pitch), effects: [{ do: 'move', at: [at.x, at.y, at.z] }] };
}

/**
 * A command that gives the player of a new game the place and stance of the player of an old one, or `undefined` if
 * there is no room. Being a command, it also goes into recordings.
 */
export function commandToKeepPlace(from: Simulation, { yaw, pitch }: LookAngles, to: Simulation): Command | undefined {
  const { world, player } = from;
  if (!world.exists(player) || !to.world.exists(to.player)) return undefined;
  const feet = positionOf(world, player);
  const height = world.get(player, Shape.height);
  const at = findFreePlace(to, feet, height);
  if (!at) return undefined;
  const stance = [
    { do: 'set', field: 'Gait.crouched', to: true },
    { do: 'set', field: 'Shape.height', to: height },
  ];
  return {
    buttons: maskOf(isDown(world, player, 'crouch') ? ['crouch'] : []),
    look: quantiseLook(yaw, pitch),
    effects: [{ do: 'move', at: [at.x, at.y, at.z] }, ...(world.get(player, Gait.crouched) ? stance : [])],
  };
}
