import type { Entity } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { mayUpdate } from '../budget.ts';
import { firstCause, type Cause } from '../cause.ts';
import type { Stage } from '../stage.ts';
import { Controls, Gate, Trap } from './properties.ts';

const GATE_RULES = {
  and: (on: number, inputs: number): boolean => inputs > 0 && on === inputs,
  or: (on: number): boolean => on > 0,
  xor: (on: number): boolean => on % 2 === 1,
  not: (on: number): boolean => on === 0,
};

/** Sends on or off along the entity's `Controls` links (T1 in docs/modding/traps.md), through its `Trap` (T4). */
export function sendSignal(stage: Stage, sender: Entity, wanted: boolean, cause: Cause = firstCause()): void {
  const { world, rules } = stage;
  let state = wanted;
  if (world.has(sender, Trap)) {
    const { dropOn, dropOff, invert, once, spent } = world.read(sender, Trap);
    if ((wanted ? dropOn : dropOff) || (once && spent)) return;
    if (once) world.set(sender, Trap.spent, true);
    state = wanted !== invert;
  }
  const controls = world.links(Controls);
  const stimulus = state ? rules.types.TurnOn : rules.types.TurnOff;
  for (const link of controls.from(sender)) {
    const signal = { stimulus, receiver: controls.destination(link), source: sender, intensity: 1, via: 'signal' };
    // A link of a cut chain keeps its state. Otherwise the gate that it feeds would restart the loop in the next tick.
    if (stage.stimulate(signal, cause)) controls.set(link, Controls.on, state);
  }
}

/** Evaluates a gate's inputs, and sends the result if it has changed. */
export function evaluateGate(stage: Stage, gate: Entity, cause?: Cause): void {
  const { world } = stage;
  const controls = world.links(Controls);
  const inputs = controls.to(gate);
  stage.space.budget.charge(COST.gridEntry * inputs.length);
  const on = inputs.filter((link) => controls.get(link, Controls.on)).length;
  const result = GATE_RULES[world.get(gate, Gate.rule)](on, inputs.length);
  if (result === world.get(gate, Gate.on)) return;
  world.set(gate, Gate.on, result);
  sendSignal(stage, gate, result, cause);
}

/**
 * Evaluates every gate. A signal does so at once; this covers the first tick, and links that were added or removed
 * (T2).
 */
export function evaluateGates(stage: Stage): void {
  for (const gate of stage.world.all(Gate)) if (mayUpdate(stage, gate)) evaluateGate(stage, gate);
}
