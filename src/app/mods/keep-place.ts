import { maskOf, quantiseLook, type Command } from '../../game/command.ts';
import { isDown } from '../../game/player/steer-player.ts';
import type { Simulation } from '../../game/simulation.ts';
import { buildOf, obstructs } from '../../game/walkers/build.ts';
import { Gait } from '../../game/walkers/properties.ts';
import { Shape, positionOf } from '../../space/placement.ts';
import { raise } from '../../space/vector.ts';
import { Mover } from '../../space/walk.ts';
import type { Look } from '../../ui/input/controls.ts';

/** Metres that he may be moved, out of what an edit has put in his place. */
const FURTHEST_NUDGE = 1;

/**
 * What puts the player of a new game as the one of an old game stands. Being a command, it is in a recording too.
 * None if there is no room for him there.
 */
export function keepPlace(from: Simulation, { yaw, pitch }: Look, to: Simulation): Command | undefined {
  const { world, player } = from;
  if (!world.exists(player) || !to.world.exists(to.player)) return undefined;
  const feet = positionOf(world, player);
  const height = world.get(player, Shape.height);
  const build = buildOf(to.world, to.player, height);
  const mover = new Mover(to.space, build, feet, FURTHEST_NUDGE, obstructs(to.world, to.player));
  const at = mover.escape(feet, FURTHEST_NUDGE);
  // Deep in the rock he would touch no wall, and so seem to fit.
  if (!at || !to.space.terrain.rooms.at(raise(at, height / 2))) return undefined;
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
