import { NOBODY, typeOf, type Entity, type ReadonlyWorld, type World } from '../../ecs/index.ts';
import { dryRunDelivery } from '../../rules/react/reactor.ts';
import type { Stage, Stimulation } from '../../rules/stage.ts';
import { approach } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { Helpless } from '../core/character.ts';
import { playSound } from '../core/cues.ts';
import { eyesOf, gazeOf } from '../core/eyes.ts';
import { Wields } from '../core/possession.ts';
import { consume, inventoryOf } from '../inventory/inventory.ts';
import { Ammo, launchMissile } from '../missiles/missiles.ts';
import { findMeleeTarget } from './melee.ts';
import { Grip, Melee, Tool } from './properties.ts';

/** Equips an item of a type from the holder's inventory. With `NOBODY`, it puts the current item away. */
export function wield(world: World, holder: Entity, type: Entity): void {
  const wields = world.links(Wields);
  const items = inventoryOf(world, holder);
  const item = items.find((each) => typeOf(world, each) === type) ?? items.find((each) => world.is(each, type));
  if (item === wields.target(holder) || (item === undefined && type !== NOBODY)) return;
  wields.removeFrom(holder);
  wields.add(holder, item ?? NOBODY);
  world.add(holder, Grip, { raised: 0, windUp: 0, recoil: 0, brace: 0 });
}

function isReady(world: World, holder: Entity): boolean {
  return (
    world.get(holder, Grip.raised) === 1 && world.get(holder, Grip.recoil) === 0 && world.get(holder, Grip.brace) === 0
  );
}

/** Parries with the equipped tool, if the tool can and is ready. */
export function brace(stage: Stage, holder: Entity): void {
  const { world, rules } = stage;
  const item = world.links(Wields).target(holder);
  if (world.get(item, Tool.brace) === 0 || !isReady(world, holder)) return;
  world.add(holder, Grip, { brace: 1, windUp: 0 });
  stage.stimulate({ stimulus: rules.types.Braced, receiver: item, source: holder, intensity: 1, via: 'hand' });
}

/** One tick of the equipped tool: raising it, winding it up, and on release striking or launching it. */
export function updateTool(stage: Stage, holder: Entity, attacking: boolean, lowered: boolean): void {
  const { world, rules } = stage;
  const item = world.links(Wields).target(holder);
  const tool = world.read(item, Tool);
  const grip = world.read(holder, Grip);
  world.add(holder, Grip, {
    raised: approach(grip.raised, item === NOBODY || lowered ? 0 : 1, TICK / tool.raise),
    recoil: approach(grip.recoil, 0, TICK / tool.recoil),
    brace: approach(grip.brace, 0, TICK / tool.brace),
  });
  const ready = isReady(world, holder);
  if (ready && attacking && grip.windUp === 0) playSound(stage, tool.windUpSound, holder);
  world.set(holder, Grip.windUp, ready && attacking ? approach(grip.windUp, 1, TICK / tool.windUp) : 0);
  if (!ready || attacking || grip.windUp === 0) return;

  world.set(holder, Grip.recoil, 1);
  playSound(stage, tool.releaseSound, holder);
  const blow = blowOf(stage, holder, grip.windUp);
  if (blow) stage.stimulate(blow);
  stage.stimulate({
    stimulus: rules.types.Applied,
    receiver: item,
    source: holder,
    intensity: grip.windUp,
    via: 'hand',
    broadcast: true,
  });
  if (!world.has(item, Ammo)) return;
  launchMissile(stage, holder, typeOf(world, item), eyesOf(world, holder), gazeOf(world, holder), grip.windUp);
  consume(world, item);
}

/** What the equipped tool would deliver, and to whom, if it were released now. */
function blowOf(stage: Stage, holder: Entity, windUp: number): Stimulation | undefined {
  const { world } = stage;
  const item = world.links(Wields).target(holder);
  if (!world.has(item, Melee)) return undefined;
  const { stimulus, weakest, strongest, reach } = world.read(item, Melee);
  const receiver = findMeleeTarget(stage, holder, reach);
  const intensity = weakest + (strongest - weakest) * windUp;
  return receiver === NOBODY
    ? undefined
    : { stimulus: world.type(stimulus), receiver, source: holder, intensity, via: 'blow' };
}

/**
 * Sets `Grip.sure` by a dry run of the blow that a release would strike, through the victim's own receptrons. Nothing
 * moves or thinks between this and the next tick's blow, so the result holds for any rule that a level writes.
 */
export function previewBlow(stage: Stage): void {
  const { world, player } = stage;
  if (!world.has(player, Grip)) return;
  const blow = isReady(world, player) ? blowOf(stage, player, world.get(player, Grip.windUp)) : undefined;
  const knocksOut = ({ target, meta }: { target: Entity; meta: Entity }): boolean =>
    target === blow?.receiver && world.has(meta, Helpless) && !world.has(target, Helpless);
  world.set(player, Grip.sure, blow !== undefined && dryRunDelivery(stage, blow).added.some(knocksOut));
}

/** The items that a character can equip, in the order of the number keys. */
export function toolsOf(world: ReadonlyWorld, holder: Entity): Entity[] {
  return inventoryOf(world, holder)
    .filter((item) => world.has(item, Tool))
    .toSorted((a, b) => world.get(a, Tool.order) - world.get(b, Tool.order));
}
