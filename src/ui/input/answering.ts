import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { questionOf, type Asked } from '../../rules/events/questions.ts';
import { Globals, globalsOf } from '../../rules/globals.ts';
import { PAD, TOOL_KEYS } from './actions.ts';
import { actionOf, buttonOf } from './bindings.ts';

export interface Posed extends Asked {
  /** A place in `options`. None is marked at first, so that a blow or a grab meant for the game answers nothing. */
  readonly marked: number | undefined;
}

const STEPS: Readonly<Record<string, 1 | -1 | undefined>> = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  [PAD.down]: 1,
  [PAD.up]: -1,
  StickDown: 1,
  StickUp: -1,
};

const isEnter = (code: string): boolean => code.endsWith('Enter') || code === PAD.choose;
const isHand = (code: string): boolean => actionOf(code) === 'use' || actionOf(code) === 'attack';
const slotOf = (code: string): number => TOOL_KEYS.indexOf(code.replace('Numpad', 'Digit'));

/** The player can still rewind, save or look at the map. The pad needs its D-pad and A to answer, whatever else they do. */
function worksInQuestion(code: string): boolean {
  const action = actionOf(code);
  if (!action || buttonOf(code) || action === 'nextTool' || action === 'previousTool') return false;
  return action === 'rewind' || !code.startsWith('Pad');
}

/** Turns keys into the answer to the question that is open. */
export class Answering {
  private marked: number | undefined;
  private answer: number | undefined;

  constructor(private readonly game: ReadonlyGame) {}

  /** None once he has answered, since a tick must then carry the answer into the game. */
  get posed(): Posed | undefined {
    const { world, player } = this.game;
    const asked = this.answer === undefined ? questionOf(this.game) : undefined;
    if (!asked || asked.options.length === 0 || !world.exists(player)) return undefined;
    return world.get(globalsOf(world), Globals.outcome) === 'playing' ? { ...asked, marked: this.marked } : undefined;
  }

  takes(code: string): boolean {
    const isOwn = STEPS[code] !== undefined || isEnter(code) || isHand(code) || slotOf(code) >= 0;
    return isOwn && !worksInQuestion(code) && this.posed !== undefined;
  }

  press(code: string): void {
    const step =
      (isHand(code) && !code.startsWith('Pad') ? undefined : STEPS[code]) ??
      (isEnter(code) && this.marked === undefined ? 1 : undefined);
    if (step) return this.move(step);
    const place = slotOf(code) >= 0 && !isHand(code) ? slotOf(code) : this.marked;
    if (place !== undefined) this.answer = this.posed?.options.at(place)?.number;
  }

  move(step: 1 | -1): void {
    const count = this.posed?.options.length ?? 1;
    this.marked = ((this.marked ?? (step > 0 ? -1 : 0)) + step + count) % count;
  }

  /** The number of the option that he has chosen, once. */
  take(): number | undefined {
    const { answer } = this;
    if (answer !== undefined) this.forget();
    return answer;
  }

  forget(): void {
    this.marked = this.answer = undefined;
  }
}
