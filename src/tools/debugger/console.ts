import { compileEffect } from '../../rules/language/compile-effect.ts';
import { CompileError, SourceContext, isRecord } from '../../rules/language/source-context.ts';
import type { ToolHost } from '../host.ts';

/** One console line and its result. */
export interface ConsoleEntry {
  readonly line: string;
  readonly kind: 'value' | 'ran' | 'fault';
  readonly answer: string;
  /** The parsed expression, kept so that it can be evaluated again at other ticks. */
  readonly expression?: unknown;
}

const MAX_ENTRIES = 60;
const BARE_WORD = /^(?!true$|false$|null$)[a-z][\w-]*$/i;

/** The debugger's console. It evaluates expressions, runs effects and named commands, and keeps the results. */
export class Console {
  entries: readonly ConsoleEntry[] = [];

  constructor(private readonly host: Pick<ToolHost, 'mission' | 'timeline' | 'run'>) {}

  enter(typed: string): void {
    const line = typed.trim();
    if (line !== '') this.entries = [...this.entries, this.answer(line)].slice(-MAX_ENTRIES);
  }

  evaluate(expression: unknown): string {
    const value = this.host.timeline.game.evaluate(expression);
    return typeof value === 'string' ? JSON.stringify(value) : String(value);
  }

  private answer(line: string): ConsoleEntry {
    if (BARE_WORD.test(line)) return this.run(line, { typed: [line] });
    try {
      const written: unknown = JSON.parse(line);
      const effects: unknown[] = Array.isArray(written) ? written : [written];
      if (!isRecord(effects[0])) return { line, kind: 'value', answer: this.evaluate(written), expression: written };
      // Compile the effects first, so that an invalid line plays no tick.
      const site = new SourceContext(this.host.mission.scope, (error) => {
        throw error;
      });
      for (const effect of effects) compileEffect(effect, site);
      return this.run(line, { effects });
    } catch (error) {
      if (error instanceof CompileError) return { line, kind: 'fault', answer: error.message };
      if (error instanceof SyntaxError) return { line, kind: 'fault', answer: `This is not JSON. ${error.message}` };
      throw error;
    }
  }

  private run(line: string, input: Parameters<ToolHost['run']>[0]): ConsoleEntry {
    this.host.run(input);
    const verb = input.typed ? 'sent as a command' : 'ran';
    return { line, kind: 'ran', answer: `${verb} in tick ${this.host.timeline.game.tick}` };
  }
}
