// A seeded fuzzer for levels, scenarios and saves, and the checks that each mutated copy must pass.
import { loadLevel } from '../../src/content/level/load-level.ts';
import { lintLevel } from '../../src/content/lint/lint-level.ts';
import { hasErrors } from '../../src/content/problems.ts';
import { SaveError, loadSavedMission, readSave, writeSave } from '../../src/content/save/save-file.ts';
import { restoreGame } from '../../src/content/save/state.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { filesOf } from '../play.ts';

export function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (count) => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) % count;
  };
  return { below, pick: (list) => list[below(list.length)] };
}

const NUMBERS = [0, -1, 1, 0.5, 1e-9, 3, 60, 999, 9999, -9999, 1e6, 1e15, -1e15, 1e308];
const TEXTS = ['', '__proto__', 'constructor', 'toString', '$self', '$player', '$it', '$source', 'a.b', '1', 'Object'];
const ODD_VALUES = [null, true, false, [], {}, [[]], [{}], ['/', 0, 0], ['/', 1, 0], ...NUMBERS, ...TEXTS];

const isNested = (value) => typeof value === 'object' && value !== null && !(value instanceof Uint8Array);
const slotsOf = (value) =>
  Object.keys(value).flatMap((key) => [[value, key], ...(isNested(value[key]) ? slotsOf(value[key]) : [])]);
const put = (holder, key, value) =>
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });

/**
 * Returns a mutated copy. Most changes keep a value's type, and with `gentle` all do, so that more copies load and are
 * played.
 */
export function mutate(
  original,
  { below, pick },
  { changes = pick([1, 1, 2]), numbers = NUMBERS, gentle = false } = {},
) {
  const copy = structuredClone(original);
  const slots = slotsOf(copy);
  for (let left = changes; left > 0; left--) {
    const [holder, key] = pick(
      gentle ? slots.filter(([each, its]) => !isNested(each[its]) && typeof each[its] !== 'string') : slots,
    );
    const value = holder[key];
    const alike = slots.filter(
      ([other, its]) => typeof other[its] === typeof value && (its === key || below(99) === 0),
    );
    const borrow = ([other, its]) => structuredClone(other[its]);
    const remove = () => (Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key]);
    const way = gentle ? -1 : below(8);
    if (way === 0) remove();
    else if (way === 1) put(holder, key, structuredClone(pick(ODD_VALUES)));
    else if (way === 2) put(holder, key, borrow(pick(slots)));
    else if (way === 3 && Array.isArray(holder)) holder.push(structuredClone(value));
    else if (way === 3) put(holder, pick(TEXTS), structuredClone(value));
    else if (typeof value === 'number') put(holder, key, pick(numbers));
    else if (typeof value === 'boolean') put(holder, key, !value);
    else if (alike.length > 0) put(holder, key, borrow(pick(alike)));
  }
  return copy;
}

export function scramble(original, { below, pick }) {
  const bytes = Uint8Array.from(original);
  const at = below(bytes.length);
  if (below(4) === 0) return bytes.subarray(0, at);
  bytes[at] = pick([0, 255, 34, 44, 91, 125, below(256)]);
  return bytes;
}

function playOn(game, ticks) {
  for (let tick = 0; tick < ticks; tick++) game.step({ buttons: tick % 8 < 4 ? 1 : 0 });
}

function expectClearErrors(problems) {
  if (!hasErrors(problems)) throw new Error('Refused with no cause.');
  const vague = problems.find(({ message, line }) => !(line >= 1) || /^(Invalid input)?$|\[object /.test(message));
  if (vague) throw new Error(`Refused with no clear cause: ${JSON.stringify(vague)}`);
  return 'refused';
}

/** Each `try` function returns "accepted" or "refused", and throws on any other outcome. */
export async function tryLevel(level, ticks = 20) {
  const { value: mission, problems } = await loadLevel(filesOf({ 'level.json': level }), 'level.json');
  if (!mission) return expectClearErrors(problems);
  lintLevel(mission);
  const game = new Simulation(mission);
  playOn(game, ticks);
  restoreGame(game, readSave(writeSave(mission, game)).state);
  return 'accepted';
}

class TickLimitReached extends Error {}

export async function tryScenario(scenario, others) {
  const { value, problems } = await loadScenario(filesOf({ ...others, 'test.json': scenario }), 'test.json');
  if (!value) return expectClearErrors(problems);
  let ticks = 0;
  try {
    // A valid scenario may ask for a day of play, so stop early.
    playScenario(value, () => {
      if (++ticks > 120) throw new TickLimitReached();
    });
  } catch (error) {
    if (!(error instanceof TickLimitReached)) throw error;
  }
  return 'accepted';
}

export async function trySave(bytes, running, ticks = 20) {
  let game;
  try {
    const save = readSave(bytes);
    game = new Simulation(await loadSavedMission(save, filesOf({}).stock, running));
    restoreGame(game, save.state);
  } catch (error) {
    if (error instanceof SaveError && error.message !== '') return 'refused';
    throw error;
  }
  playOn(game, ticks);
  return 'accepted';
}
