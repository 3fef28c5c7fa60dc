import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { questionOf, type OpenQuestion } from '../../rules/events/questions.ts';
import { Globals, globalsOf } from '../../rules/globals.ts';
import { PAD, TOOL_KEYS } from './actions.ts';
import { actionOf, buttonOf } from './bindings.ts';

export interface QuestionState extends OpenQuestion {
  /**
   * The highlighted index in `options`. Nothing is highlighted at first, so that an attack or use meant for the game
   * does not answer.
   */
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
const isUseOrAttack = (code: string): boolean => actionOf(code) === 'use' || actionOf(code) === 'attack';
const slotOf = (code: string): number => TOOL_KEYS.indexOf(code.replace('Numpad', 'Digit'));

/**
 * Whether a key keeps its action during a question, such as rewind, save or map. On a gamepad only rewind does, because
 * the D-pad and A are needed to answer.
 */
function worksInQuestion(code: string): boolean {
  const action = actionOf(code);
  if (!action || buttonOf(code) || action === 'nextTool' || action === 'previousTool') return false;
  return action === 'rewind' || !code.startsWith('Pad');
}

/** Turns key presses into the answer to the open question. */
export class QuestionInput {
  private marked: number | undefined;
  private answer: number | undefined;

  constructor(private readonly game: ReadonlyGame) {}

  /**
   * The open question. Undefined once the player has answered, so that the next tick can run and carry the answer into
   * the game.
   */
  get question(): QuestionState | undefined {
    const { world, player } = this.game;
    const asked = this.answer === undefined ? questionOf(this.game) : undefined;
    if (!asked || asked.options.length === 0 || !world.exists(player)) return undefined;
    return world.get(globalsOf(world), Globals.outcome) === 'playing' ? { ...asked, marked: this.marked } : undefined;
  }

  handles(code: string): boolean {
    const isOwn = STEPS[code] !== undefined || isEnter(code) || isUseOrAttack(code) || slotOf(code) >= 0;
    return isOwn && !worksInQuestion(code) && this.question !== undefined;
  }

  press(code: string): void {
    const step =
      (isUseOrAttack(code) && !code.startsWith('Pad') ? undefined : STEPS[code]) ??
      (isEnter(code) && this.marked === undefined ? 1 : undefined);
    if (step) return this.move(step);
    const index = slotOf(code) >= 0 && !isUseOrAttack(code) ? slotOf(code) : this.marked;
    if (index !== undefined) this.answer = this.question?.options.at(index)?.number;
  }

  move(step: 1 | -1): void {
    const count = this.question?.options.length ?? 1;
    this.marked = ((this.marked ?? (step > 0 ? -1 : 0)) + step + count) % count;
  }

  /** Returns the number of the chosen option, and clears it. */
  takeAnswer(): number | undefined {
    const { answer } = this;
    if (answer !== undefined) this.reset();
    return answer;
  }

  reset(): void {
    this.marked = this.answer = undefined;
  }
}
