import { compileEffect } from '../../rules/language/compile-effect.ts';
import { CompileError, SourceContext, isRecord } from '../../rules/language/source-context.ts';
import type { ToolHost } from '../host.ts';

export interface Entry {
  readonly line: string;
  readonly kind: 'value' | 'ran' | 'fault';
  readonly answer: string;
  /** An expression as it was written, to be asked again at other moments. */
  readonly expression?: unknown;
}

const MAX_ENTRIES = 60;
const BARE_WORD = /^(?!true$|false$|null$)[a-z][\w-]*$/i;

/** What has been typed at the game, and what came of it. */
export class Console {
  entries: readonly Entry[] = [];

  constructor(private readonly host: Pick<ToolHost, 'mission' | 'timeline' | 'run'>) {}

  enter(typed: string): void {
    const line = typed.trim();
    if (line !== '') this.entries = [...this.entries, this.answer(line)].slice(-MAX_ENTRIES);
  }

  evaluate(expression: unknown): string {
    const value = this.host.timeline.game.evaluate(expression);
    return typeof value === 'string' ? JSON.stringify(value) : String(value);
  }

  private answer(line: string): Entry {
    if (BARE_WORD.test(line)) return this.run(line, { typed: [line] });
    try {
      const written: unknown = JSON.parse(line);
      const effects: unknown[] = Array.isArray(written) ? written : [written];
      if (!isRecord(effects[0])) return { line, kind: 'value', answer: this.evaluate(written), expression: written };
      // Checked first, so that a wrong line plays no tick.
      const site = new SourceContext(this.host.mission.scope, (fault) => {
        throw fault;
      });
      for (const effect of effects) compileEffect(effect, site);
      return this.run(line, { effects });
    } catch (error) {
      if (error instanceof CompileError) return { line, kind: 'fault', answer: error.message };
      if (error instanceof SyntaxError) return { line, kind: 'fault', answer: `This is not JSON. ${error.message}` };
      throw error;
    }
  }

  private run(line: string, input: Parameters<ToolHost['run']>[0]): Entry {
    this.host.run(input);
    const verb = input.typed ? 'sent as a command' : 'ran';
    return { line, kind: 'ran', answer: `${verb} in tick ${this.host.timeline.game.tick}` };
  }
}
