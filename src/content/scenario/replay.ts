import { BUTTONS, LOOK_STEPS_PER_DEGREE, MAX_LOOK_PITCH, type Command } from '../../game/core/command.ts';
import * as arg from '../../rules/language/args.ts';
import { compileArgs } from '../../rules/language/keyed.ts';
import { isRecord, wrongKind } from '../../rules/language/source-context.ts';
import type { Arg } from '../../rules/language/vocabulary.ts';
import { toTicks } from '../../space/math/time.ts';

interface RepeatedCommand {
  readonly ticks: number;
  readonly command: Command;
}

const asWritten: Arg<unknown> = { shape: 'effect', form: { is: 'effect' }, compile: (written) => written };
const OTHER_ARGS = {
  select: arg.optional(arg.words),
  effects: arg.optional(arg.listOf(asWritten)),
  typed: arg.optional(arg.listOf(arg.words)),
  choose: arg.optional(arg.whole(1, 1000)),
};
const angle = (degrees: number): Arg<number> =>
  arg.whole(-degrees * LOOK_STEPS_PER_DEGREE, degrees * LOOK_STEPS_PER_DEGREE);

/**
 * The value of a `replay` step: rows of `[ticks, buttons, look, others]`. A look applies until the next one; `null`
 * clears it.
 */
export const replayArg: Arg<RepeatedCommand[]> = {
  shape: 'list of [ticks, buttons, [yaw, pitch], { … }]',
  form: { is: 'list', of: { is: 'list', of: { is: 'anything' } } },
  compile(written, site) {
    let look: Command['look'];
    return site.list(written).map((each, index) => {
      const here = site.at(index);
      const row = here.list(each, '[ticks, buttons]');
      const ticks = arg.whole(1, toTicks(86_400)).compile(row[0], here.at(0));
      const buttons = arg.whole(0, (1 << BUTTONS.length) - 1).compile(row[1], here.at(1));
      let others = {};
      for (const [place, extra] of [...row.entries()].slice(2)) {
        const at = here.at(place);
        if (isRecord(extra)) others = compileArgs(OTHER_ARGS, extra, at);
        else if (extra === null) look = undefined;
        else if (!Array.isArray(extra) || extra.length !== 2) at.fail(wrongKind('[yaw, pitch]', extra));
        else
          look = {
            yaw: angle(180).compile(extra[0], at.at(0)),
            pitch: angle(MAX_LOOK_PITCH).compile(extra[1], at.at(1)),
          };
      }
      return { ticks, command: { buttons, look, ...others } };
    });
  },
};
